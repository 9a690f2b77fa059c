types:
  index:
    keySchema: {whole: true}
    projection.nonKeyAttributes: {identity: content, dependsOn: [projectionType]}
  # An on-demand table and its indexes are read with a capacity of 0.
  capacity:
    .: {absent: 0, dependsOn: [spec.billingMode]}

kinds:
  Backup: {}

  GlobalTable:
    fields:
      spec.replicationGroup: {identity: [regionName]}

  Table:
    fields:
      # DynamoDB keeps an attribute for as long as anyone's index uses it.
      spec.attributeDefinitions: {identity: [attributeName], namedBy: [spec.globalSecondaryIndexes.keySchema.attributeName]}
      spec.globalSecondaryIndexes: {identity: [indexName]}
      spec.globalSecondaryIndexes[*]: {type: index}
      spec.globalSecondaryIndexes[*].onDemandThroughput: {dependsOn: [spec.billingMode]}
      spec.globalSecondaryIndexes[*].provisionedThroughput: {type: capacity}
      spec.keySchema: {whole: true}
      spec.localSecondaryIndexes: {identity: [indexName]}
      spec.localSecondaryIndexes[*]: {type: index}
      spec.onDemandThroughput: {dependsOn: [billingMode]}
      spec.provisionedThroughput: {type: capacity}
      spec.sseSpecification: {pivot: enabled}
      spec.streamSpecification: {pivot: streamEnabled}
      spec.tableReplicas: {identity: [regionName]}
      spec.tableReplicas[*].globalSecondaryIndexes: {identity: [indexName]}
      spec.tableReplicas[*].globalSecondaryIndexes[*].provisionedThroughputOverride: {dependsOn: [spec.billingMode]}
      spec.tableReplicas[*].provisionedThroughputOverride: {dependsOn: [spec.billingMode]}
      spec.tags: {type: tags}
