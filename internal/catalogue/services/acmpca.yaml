types:
  # The attributes spell one name, in order, and an identifier may repeat.
  distinguishedName:
    customAttributes: {whole: true}

  generalName:
    .: {oneOf: true}
    directoryName: {type: distinguishedName}

kinds:
  Certificate:
    fields:
      spec.apiPassthrough.extensions.certificatePolicies: {identity: [certPolicyID]}
      spec.apiPassthrough.extensions.certificatePolicies[*].policyQualifiers: {identity: content}
      spec.apiPassthrough.extensions.customExtensions: {identity: [objectIdentifier]}
      spec.apiPassthrough.extensions.extendedKeyUsage: {identity: content}
      spec.apiPassthrough.extensions.subjectAlternativeNames: {identity: content}
      spec.apiPassthrough.extensions.subjectAlternativeNames[*]: {type: generalName}
      spec.apiPassthrough.subject: {type: distinguishedName}
      # An output: the controller writes the issued certificate there.
      spec.certificateOutput: {withheld: false}

  CertificateAuthority:
    fields:
      spec.certificateAuthorityConfiguration.csrExtensions.subjectInformationAccess: {identity: content}
      spec.certificateAuthorityConfiguration.csrExtensions.subjectInformationAccess[*].accessLocation: {type: generalName}
      spec.certificateAuthorityConfiguration.csrExtensions.subjectInformationAccess[*].accessMethod: {oneOf: true}
      spec.certificateAuthorityConfiguration.subject: {type: distinguishedName}
      # A request that switches revocation lists or OCSP off is refused if it holds any of their other settings.
      spec.revocationConfiguration.crlConfiguration.customCNAME: {dependsOn: [enabled]}
      spec.revocationConfiguration.crlConfiguration.expirationInDays: {dependsOn: [enabled]}
      spec.revocationConfiguration.crlConfiguration.s3BucketName: {dependsOn: [enabled]}
      spec.revocationConfiguration.crlConfiguration.s3ObjectACL: {dependsOn: [enabled]}
      spec.revocationConfiguration.ocspConfiguration.ocspCustomCNAME: {dependsOn: [enabled]}
      spec.tags: {type: tags}

  CertificateAuthorityActivation:
    fields:
      # Sent only at Create. Update changes nothing but the status of the authority.
      spec.certificate: {withheld: false}
      spec.certificateChain: {withheld: false}
      # An output: the controller writes the whole chain there.
      spec.completeCertificateChainOutput: {withheld: false}
