kinds:
  Secret:
    fields:
      spec.replicaRegions: {identity: [region]}
      # An Update of the description or the KMS key would send it again, and undo a rotation.
      spec.secretString: {withheld: true}
      spec.tags: {type: tags}
