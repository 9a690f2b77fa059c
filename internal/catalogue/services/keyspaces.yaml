kinds:
  Keyspace:
    fields:
      spec.replicationSpecification.regionList: {identity: content}
      spec.tags: {type: tags}

  Table:
    fields:
      spec.capacitySpecification.readCapacityUnits: {dependsOn: [throughputMode]}
      spec.capacitySpecification.writeCapacityUnits: {dependsOn: [throughputMode]}
      spec.encryptionSpecification.kmsKeyIdentifier: {dependsOn: [type_]}
      spec.schemaDefinition.allColumns: {identity: [name]}
      spec.schemaDefinition.clusteringKeys: {whole: true}
      spec.schemaDefinition.partitionKeys: {whole: true}
      spec.schemaDefinition.staticColumns: {identity: [name]}
      spec.tags: {type: tags}
