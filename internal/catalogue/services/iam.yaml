kinds:
  Group:
    fields:
      spec.inlinePolicies[*]: {urlDecoded: true}
      spec.policies: {identity: content}

  InstanceProfile:
    fields:
      spec.tags: {type: tags}

  OpenIDConnectProvider:
    fields:
      spec.clientIDs: {identity: content}
      spec.thumbprints: {identity: content}
      spec.tags: {type: tags}

  Policy:
    fields:
      spec.tags: {type: tags}

  Role:
    fields:
      spec.inlinePolicies[*]: {urlDecoded: true}
      spec.policies: {identity: content}
      spec.tags: {type: tags}

  ServiceLinkedRole: {}

  User:
    fields:
      spec.inlinePolicies[*]: {urlDecoded: true}
      spec.policies: {identity: content}
      spec.tags: {type: tags}

  WorkloadIdentityProvider:
    fields:
      spec.outboundSignerConfig.x509.signers: {identity: content}
      spec.tags: {type: tags}

  WorkloadIdentityTemplate:
    fields:
      spec.templateDefinition.replacementValues[*].values: {identity: content}
      spec.tags: {type: tags}
