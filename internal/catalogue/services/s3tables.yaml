types:
  encryption:
    kmsKeyARN: {dependsOn: [sseAlgorithm]}

kinds:
  Namespace: {}

  Table:
    fields:
      spec.encryptionConfiguration: {type: encryption}
      # Position gives the order of partition levels, of columns and of sort keys.
      spec.metadata.iceberg.partitionSpec.fields: {identity: [name], ordered: true}
      spec.metadata.iceberg.schema.fields: {identity: [name], ordered: true}
      spec.metadata.iceberg.writeOrder.fields: {identity: [sourceID, transform], ordered: true}

  TableBucket:
    fields:
      spec.encryptionConfiguration: {type: encryption}
