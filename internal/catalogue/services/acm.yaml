kinds:
  Certificate:
    fields:
      # This, the chain and the key are read only for the import that creates the certificate.
      spec.certificate: {withheld: false}
      spec.certificateChain: {withheld: false}
      spec.domainValidationOptions: {identity: [domainName]}
      # An output: Update writes the issued or renewed certificate there.
      spec.exportTo: {withheld: false}
      spec.privateKey: {withheld: false}
      spec.subjectAlternativeNames: {identity: content}
      spec.tags: {type: tags}
