kinds:
  DataCatalog:
    fields:
      # Each type of catalog has its own keys. A Lambda catalog names one function for both jobs, or one for each.
      spec.parameters: {dependsOn: [type], exclusive: [[function, metadata-function], [function, record-function]]}
      spec.tags: {type: tags}

  PreparedStatement: {}

  WorkGroup:
    fields:
      spec.configuration.engineVersion.effectiveEngineVersion: {filled: true}
      spec.configuration.resultConfiguration.encryptionConfiguration.kmsKey: {dependsOn: [encryptionOption]}
      spec.tags: {type: tags}
