types:
  # A member of an event pattern is a set of matchers or a further pattern. A matcher, such as a numeric range, is never blended.
  pattern:
    "[*]": {type: pattern, identity: content}

kinds:
  Archive:
    fields:
      spec.eventPattern.@json: {type: pattern}

  Endpoint:
    fields:
      # There are always exactly two, of one name.
      spec.eventBuses: {whole: true}

  EventBus:
    fields:
      spec.tags: {type: tags}

  Rule:
    fields:
      spec.eventPattern.@json: {type: pattern}
      spec.tags: {type: tags}
      spec.targets: {identity: [id]}
      # A target has one form of input, and the parameters of one service.
      spec.targets[*]:
        exclusive:
          - [input, inputPath, inputTransformer]
          - [batchParameters, ecsParameters, httpParameters, kinesisParameters, redshiftDataParameters, runCommandParameters,
            sageMakerPipelineParameters, sqsParameters]
      spec.targets[*].ecsParameters: {exclusive: [[capacityProviderStrategy, launchType]]}
      spec.targets[*].ecsParameters.capacityProviderStrategy: {identity: [capacityProvider]}
      spec.targets[*].ecsParameters.networkConfiguration.awsVPCConfiguration.securityGroups: {identity: content}
      spec.targets[*].ecsParameters.networkConfiguration.awsVPCConfiguration.subnets: {identity: content}
      spec.targets[*].ecsParameters.placementConstraints: {identity: content}
      # Each strategy breaks the ties of the one before.
      spec.targets[*].ecsParameters.placementStrategy: {identity: [type_, field], ordered: true}
      # Only Fargate has platform versions.
      spec.targets[*].ecsParameters.platformVersion: {dependsOn: [launchType]}
      spec.targets[*].ecsParameters.tags: {type: tags}
      # Parts of an HTTP request can hold tokens. The path's values fill its wildcards by position.
      spec.targets[*].httpParameters.headerParameters: {sensitive: true}
      spec.targets[*].httpParameters.pathParameterValues: {whole: true, sensitive: true}
      spec.targets[*].httpParameters.queryStringParameters: {sensitive: true}
      # A template is text with placeholders, even where it reads as JSON.
      spec.targets[*].inputTransformer.inputTemplate: {whole: true}
      spec.targets[*].redshiftDataParameters: {exclusive: [[sql, sqls]]}
      # SQL can hold credentials.
      spec.targets[*].redshiftDataParameters.sql: {sensitive: true}
      spec.targets[*].redshiftDataParameters.sqls: {whole: true, sensitive: true}
      spec.targets[*].runCommandParameters.runCommandTargets: {identity: [key]}
      spec.targets[*].runCommandParameters.runCommandTargets[*].values: {identity: content}
      spec.targets[*].sageMakerPipelineParameters.pipelineParameterList: {identity: [name]}
      # Parameters can hold credentials.
      spec.targets[*].sageMakerPipelineParameters.pipelineParameterList[*].value: {sensitive: true}
