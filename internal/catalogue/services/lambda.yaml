types:
  schemaRegistry:
    # One way to sign in, and one root certificate.
    accessConfigs: {identity: [type]}
    schemaValidationConfigs: {identity: [attribute]}

kinds:
  Alias:
    fields:
      spec.permissions: {identity: [statementID]}
      spec.permissions[*].eventSourceToken: {sensitive: true}
      # An alias takes one more version at most.
      spec.routingConfig.additionalVersionWeights: {whole: true}

  CodeSigningConfig:
    fields:
      spec.allowedPublishers.signingProfileVersionARNs: {identity: content}

  EventSourceMapping:
    fields:
      spec.amazonManagedKafkaEventSourceConfig.schemaRegistryConfig: {type: schemaRegistry}
      spec.filterCriteria.filters: {identity: [pattern]}
      # A blend of two patterns would let through other events than either.
      spec.filterCriteria.filters[*].pattern: {whole: true}
      spec.functionResponseTypes: {single: true}
      spec.queues: {single: true}
      spec.selfManagedEventSource.endpoints[*]: {identity: content}
      spec.selfManagedKafkaEventSourceConfig.schemaRegistryConfig: {type: schemaRegistry}
      # Subnets share a type, and so do security groups.
      spec.sourceAccessConfigurations: {identity: [type_, uRI]}
      spec.topics: {single: true}

  Function:
    fields:
      spec.architectures: {single: true}
      spec.code: {exclusive: [[imageURI, s3Bucket, zipFile], [imageURI, s3Key, zipFile], [imageURI, s3ObjectVersion, zipFile]]}
      # Code can have keys in it.
      spec.code.zipFile: {sensitive: true}
      # Environment variables often hold credentials.
      spec.environment.variables: {sensitive: true}
      spec.fileSystemConfigs: {single: true}
      spec.imageConfig.command: {whole: true}
      spec.imageConfig.entryPoint: {whole: true}
      # A function takes one version of a layer, and a later layer's files replace an earlier one's.
      spec.layers: {identity: content, identityPart: '^(.+):[0-9]+$', ordered: true}
      # Only JSON logs have levels.
      spec.loggingConfig.applicationLogLevel: {dependsOn: [logFormat]}
      spec.loggingConfig.systemLogLevel: {dependsOn: [logFormat]}
      spec.vpcConfig.securityGroupIDs: {identity: content}
      spec.vpcConfig.subnetIDs: {identity: content}

  FunctionURLConfig:
    fields:
      spec.cors.allowHeaders: {identity: content}
      spec.cors.allowMethods: {identity: content}
      spec.cors.allowOrigins: {identity: content}
      spec.cors.exposeHeaders: {identity: content}

  LayerVersion:
    # Each Update publishes a new version.
    costly: true
    fields:
      spec.compatibleArchitectures: {identity: content}
      spec.compatibleRuntimes: {identity: content}
      spec.content: {exclusive: [[s3Bucket, zipFile], [s3Key, zipFile], [s3ObjectVersion, zipFile]]}
      # Code can have keys in it.
      spec.content.zipFile: {sensitive: true}

  Version: {}
