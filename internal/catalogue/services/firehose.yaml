kinds:
  DeliveryStream:
    fields:
      spec.deliveryStreamEncryptionConfiguration.keyARN: {dependsOn: [keyType]}
      # Every update of the destination would send the key again. Firehose keeps what a request leaves out.
      spec.httpEndpointDestinationConfiguration.endpointConfiguration.accessKey: {withheld: true}
      # Parts of an HTTP request can hold tokens.
      spec.httpEndpointDestinationConfiguration.endpointConfiguration.url: {sensitive: true}
      # Records pass through the processors in turn, and a stream has one of each type.
      spec.httpEndpointDestinationConfiguration.processingConfiguration.processors: {identity: [type], ordered: true}
      spec.httpEndpointDestinationConfiguration.processingConfiguration.processors[*].parameters: {identity: [parameterName]}
      spec.httpEndpointDestinationConfiguration.requestConfiguration.commonAttributes: {identity: [attributeName]}
      spec.httpEndpointDestinationConfiguration.requestConfiguration.commonAttributes[*].attributeValue: {sensitive: true}
      spec.httpEndpointDestinationConfiguration.s3Configuration.encryptionConfiguration: {exclusive: [[kmsEncryptionConfig, noEncryptionConfig]]}
      spec.tags: {type: tags}
