types:
  environment:
    .: {identity: [name]}
    # Environment variables often hold credentials.
    "[*].value": {sensitive: true}
  # Parts of an HTTP request can hold tokens. The path's values fill its wildcards by position.
  httpParameters:
    headerParameters: {sensitive: true}
    pathParameterValues: {whole: true, sensitive: true}
    queryStringParameters: {sensitive: true}
  # A template is text with placeholders, even where it reads as JSON. AWS's model marks it sensitive.
  inputTemplate:
    .: {whole: true, sensitive: true}
  overrides:
    command: {whole: true}
    environment: {type: environment}
    resourceRequirements: {identity: [type_]}

kinds:
  Pipe:
    fields:
      spec.enrichmentParameters.httpParameters: {type: httpParameters}
      spec.enrichmentParameters.inputTemplate: {type: inputTemplate}
      # A pipe has the parameters of one kind of source.
      spec.sourceParameters:
        exclusive:
          - [activeMQBrokerParameters, dynamoDBStreamParameters, kinesisStreamParameters, managedStreamingKafkaParameters,
            rabbitMQBrokerParameters, selfManagedKafkaParameters, sqsQueueParameters]
      spec.sourceParameters.filterCriteria.filters: {identity: content}
      # AWS's model marks filter patterns sensitive.
      spec.sourceParameters.filterCriteria.filters[*].pattern: {sensitive: true}
      spec.sourceParameters.kinesisStreamParameters.startingPositionTimestamp: {dependsOn: [startingPosition]}
      spec.sourceParameters.managedStreamingKafkaParameters.credentials: {oneOf: true}
      spec.sourceParameters.selfManagedKafkaParameters.additionalBootstrapServers: {identity: content}
      spec.sourceParameters.selfManagedKafkaParameters.credentials: {oneOf: true}
      spec.sourceParameters.selfManagedKafkaParameters.vpc.securityGroup: {identity: content}
      spec.sourceParameters.selfManagedKafkaParameters.vpc.subnets: {identity: content}
      # A pipe has the parameters of one kind of target.
      spec.targetParameters:
        exclusive:
          - [batchJobParameters, cloudWatchLogsParameters, ecsTaskParameters, eventBridgeEventBusParameters, httpParameters,
            kinesisStreamParameters, lambdaFunctionParameters, redshiftDataParameters, sageMakerPipelineParameters,
            sqsQueueParameters, stepFunctionStateMachineParameters]
      spec.targetParameters.batchJobParameters.containerOverrides: {type: overrides}
      spec.targetParameters.batchJobParameters.dependsOn: {identity: [jobID]}
      spec.targetParameters.ecsTaskParameters: {exclusive: [[capacityProviderStrategy, launchType]]}
      spec.targetParameters.ecsTaskParameters.capacityProviderStrategy: {identity: [capacityProvider]}
      spec.targetParameters.ecsTaskParameters.networkConfiguration.awsVPCConfiguration.securityGroups: {identity: content}
      spec.targetParameters.ecsTaskParameters.networkConfiguration.awsVPCConfiguration.subnets: {identity: content}
      spec.targetParameters.ecsTaskParameters.overrides.containerOverrides: {identity: [name]}
      spec.targetParameters.ecsTaskParameters.overrides.containerOverrides[*]: {type: overrides}
      # Where two files set one variable, their order decides.
      spec.targetParameters.ecsTaskParameters.overrides.containerOverrides[*].environmentFiles: {identity: [value], ordered: true}
      spec.targetParameters.ecsTaskParameters.overrides.inferenceAcceleratorOverrides: {identity: [deviceName]}
      spec.targetParameters.ecsTaskParameters.placementConstraints: {identity: content}
      # Each strategy breaks the ties of the one before.
      spec.targetParameters.ecsTaskParameters.placementStrategy: {identity: [type_, field], ordered: true}
      # Only Fargate has platform versions.
      spec.targetParameters.ecsTaskParameters.platformVersion: {dependsOn: [launchType]}
      spec.targetParameters.ecsTaskParameters.tags: {type: tags}
      spec.targetParameters.eventBridgeEventBusParameters.resources: {identity: content}
      spec.targetParameters.httpParameters: {type: httpParameters}
      spec.targetParameters.inputTemplate: {type: inputTemplate}
      # SQL and parameters can hold credentials.
      spec.targetParameters.redshiftDataParameters.sqls: {whole: true, sensitive: true}
      spec.targetParameters.sageMakerPipelineParameters.pipelineParameterList: {identity: [name]}
      spec.targetParameters.sageMakerPipelineParameters.pipelineParameterList[*].value: {sensitive: true}
