kinds:
  Alias: {}

  Grant:
    fields:
      spec.constraints: {exclusive: [[encryptionContextEquals, encryptionContextSubset]]}
      spec.grantTokens: {identity: content}
      spec.operations: {identity: content}

  Key:
    fields:
      spec.policy: {unmanaged: true}
      spec.tags: {identity: [tagKey]}
