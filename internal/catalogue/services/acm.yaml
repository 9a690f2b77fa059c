Certificate:
  fields:
    # Read only for the import that creates the certificate.
    spec.certificate: {withheld: false}
    spec.certificateChain: {withheld: false}
    spec.privateKey: {withheld: false}
    # An output: Update writes the issued or renewed certificate there.
    spec.exportTo: {withheld: false}
