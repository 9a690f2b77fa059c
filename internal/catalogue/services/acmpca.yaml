Certificate:
  fields:
    # An output: the controller writes the issued certificate there.
    spec.certificateOutput: {withheld: false}

CertificateAuthorityActivation:
  fields:
    # Sent only at Create. Update changes nothing but the status of the authority.
    spec.certificate: {withheld: false}
    spec.certificateChain: {withheld: false}
    # An output: the controller writes the whole chain there.
    spec.completeCertificateChainOutput: {withheld: false}
