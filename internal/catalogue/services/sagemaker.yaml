types:
  appSettings:
    codeRepositories: {identity: [repositoryURL]}
    # Several versions of one image can be attached side by side.
    customImages: {identity: [imageName, imageVersionNumber]}
    defaultResourceSpec: {type: resourceSpec}
    lifecycleConfigARNs: {identity: content}

  capacitySize:
    # The value is a count or a percentage.
    value: {dependsOn: [type_]}

  command:
    containerArguments: {whole: true}
    containerEntrypoint: {whole: true}

  inferenceSpecification:
    # A request passes through the containers in turn.
    containers: {identity: [containerHostname], ordered: true}
    # Environment variables often hold credentials.
    containers[*].environment: {sensitive: true}
    containers[*].imageDigest: {dependsOn: [image], filled: true}
    # The document holds the dimensions of tensors.
    containers[*].modelInput.dataInputConfig: {whole: true}
    supportedContentTypes: {identity: content}
    supportedRealtimeInferenceInstanceTypes: {identity: content}
    supportedResponseMIMETypes: {identity: content}
    supportedTransformInstanceTypes: {identity: content}

  lifecycleScript:
    .: {single: true}
    # Boot scripts often hold credentials.
    "[*].content": {sensitive: true}

  modelContainer:
    # A read repeats the model's URL as a data source.
    .: {exclusive: [[modelDataSource, modelDataURL]], echoes: true}
    # Environment variables often hold credentials.
    environment: {sensitive: true}
    imageConfig.repositoryAuthConfig: {dependsOn: [repositoryAccessMode]}

  parameterRanges:
    autoParameters: {identity: [name]}
    categoricalParameterRanges: {identity: [name]}
    categoricalParameterRanges[*].values: {identity: content}
    continuousParameterRanges: {identity: [name]}
    integerParameterRanges: {identity: [name]}

  resourceSpec:
    sageMakerImageVersionAlias: {dependsOn: [sageMakerImageARN]}
    # The version's ARN overrides the image's, so an old one would undo a change of image.
    sageMakerImageVersionARN: {dependsOn: [sageMakerImageARN]}

  studioSettings:
    codeEditorAppSettings: {type: appSettings}
    customFileSystemConfigs: {identity: [efsFileSystemConfig.fileSystemID, fSxLustreFileSystemConfig.fileSystemID, s3FileSystemConfig.s3URI]}
    customFileSystemConfigs[*]: {oneOf: true}
    jupyterLabAppSettings: {type: appSettings}
    jupyterServerAppSettings: {type: appSettings}
    kernelGatewayAppSettings: {type: appSettings}
    securityGroups: {identity: content}
    tensorBoardAppSettings: {type: appSettings}

  training:
    algorithmSpecification: {exclusive: [[algorithmName, trainingImage]]}
    algorithmSpecification.metricDefinitions: {identity: [name]}
    inputDataConfig: {identity: [channelName]}
    inputDataConfig[*].dataSource: {exclusive: [[fileSystemDataSource, s3DataSource]]}
    # The algorithm gets the attributes by position.
    inputDataConfig[*].dataSource.s3DataSource.attributeNames: {whole: true}
    inputDataConfig[*].dataSource.s3DataSource.instanceGroupNames: {identity: content}
    resourceConfig: {exclusive: [[instanceGroups, instanceType]]}
    resourceConfig.instanceGroups: {identity: [instanceGroupName]}
    # The entries share out the job's instances, and two of them can be equal.
    resourceConfig.instancePlacementConfig.placementSpecifications: {whole: true}
    vpcConfig: {type: vpcConfig}

  tunedTraining:
    .: {type: training}
    hyperParameterRanges: {type: parameterRanges}

  vpcConfig:
    securityGroupIDs: {identity: content}
    subnets: {identity: content}

kinds:
  App:
    fields:
      spec: {exclusive: [[spaceName, userProfileName]]}
      spec.resourceSpec: {type: resourceSpec}
      spec.tags: {type: tags}

  DataQualityJobDefinition:
    fields:
      spec.dataQualityAppSpecification: {type: command}
      # Environment variables often hold credentials.
      spec.dataQualityAppSpecification.environment: {sensitive: true}
      spec.dataQualityJobOutputConfig.monitoringOutputs: {single: true}
      spec.networkConfig.vpcConfig: {type: vpcConfig}
      spec.tags: {type: tags}

  Domain:
    fields:
      spec.defaultSpaceSettings: {type: studioSettings}
      spec.defaultUserSettings: {type: studioSettings}
      spec.domainSettings.dockerSettings.vpcOnlyTrustedAccounts: {identity: content}
      spec.domainSettings.rStudioServerProDomainSettings.defaultResourceSpec: {type: resourceSpec}
      spec.domainSettings.securityGroupIDs: {identity: content}
      spec.subnetIDs: {identity: content}
      spec.tags: {type: tags}

  Endpoint:
    costly: true
    fields:
      spec.deploymentConfig: {exclusive: [[blueGreenUpdatePolicy, rollingUpdatePolicy]]}
      spec.deploymentConfig.autoRollbackConfiguration.alarms: {identity: [alarmName]}
      spec.deploymentConfig.blueGreenUpdatePolicy.trafficRoutingConfiguration.canarySize: {type: capacitySize, dependsOn: [type_]}
      spec.deploymentConfig.blueGreenUpdatePolicy.trafficRoutingConfiguration.linearStepSize: {type: capacitySize, dependsOn: [type_]}
      spec.deploymentConfig.rollingUpdatePolicy.maximumBatchSize: {type: capacitySize}
      spec.deploymentConfig.rollingUpdatePolicy.rollbackMaximumBatchSize: {type: capacitySize}
      spec.tags: {type: tags}

  EndpointConfig:
    fields:
      spec.asyncInferenceConfig.outputConfig.notificationConfig.includeInferenceResponseIn: {identity: content}
      spec.dataCaptureConfig.captureContentTypeHeader.csvContentTypes: {identity: content}
      spec.dataCaptureConfig.captureContentTypeHeader.jsonContentTypes: {identity: content}
      spec.dataCaptureConfig.captureOptions: {identity: [captureMode]}
      spec.productionVariants: {identity: [variantName]}
      spec.productionVariants[*]: {exclusive: [[serverlessConfig, instanceType], [serverlessConfig, initialInstanceCount]]}
      spec.tags: {type: tags}
      spec.vpcConfig: {type: vpcConfig}

  FeatureGroup:
    fields:
      spec.featureDefinitions: {identity: [featureName]}
      spec.featureDefinitions[*].collectionConfig: {dependsOn: [collectionType]}
      spec.onlineStoreConfig.ttlDuration.value: {dependsOn: [unit]}
      spec.tags: {type: tags}
      spec.throughputConfig: {pivot: throughputMode}

  HyperParameterTuningJob:
    fields:
      spec: {exclusive: [[trainingJobDefinition, trainingJobDefinitions]]}
      spec.hyperParameterTuningJobConfig.parameterRanges: {type: parameterRanges}
      spec.tags: {type: tags}
      spec.trainingJobDefinition: {type: tunedTraining}
      spec.trainingJobDefinitions: {identity: [definitionName]}
      spec.trainingJobDefinitions[*]: {type: tunedTraining}
      spec.warmStartConfig.parentHyperParameterTuningJobs: {identity: [hyperParameterTuningJobName]}

  InferenceComponent:
    costly: true
    fields:
      # Environment variables often hold credentials.
      spec.specification.container.environment: {sensitive: true}
      spec.tags: {type: tags}

  LabelingJob:
    fields:
      spec.humanTaskConfig.taskKeywords: {identity: content}
      spec.humanTaskConfig.uiConfig: {exclusive: [[humanTaskUIARN, uiTemplateS3URI]]}
      spec.inputConfig.dataAttributes.contentClassifiers: {identity: content}
      spec.labelingJobAlgorithmsConfig.labelingJobResourceConfig.vpcConfig: {type: vpcConfig}
      spec.tags: {type: tags}

  Model:
    fields:
      spec: {exclusive: [[containers, primaryContainer]]}
      # In a serial pipeline, a request passes through the containers in turn.
      spec.containers: {identity: [containerHostname], ordered: true}
      spec.containers[*]: {type: modelContainer}
      spec.containers[*].containerHostname: {madeUp: true}
      spec.primaryContainer: {type: modelContainer}
      spec.tags: {type: tags}
      spec.vpcConfig: {type: vpcConfig}

  ModelBiasJobDefinition:
    fields:
      # Environment variables often hold credentials.
      spec.modelBiasAppSpecification.environment: {sensitive: true}
      spec.modelBiasJobOutputConfig.monitoringOutputs: {single: true}
      spec.networkConfig.vpcConfig: {type: vpcConfig}
      spec.tags: {type: tags}

  ModelExplainabilityJobDefinition:
    fields:
      # Environment variables often hold credentials.
      spec.modelExplainabilityAppSpecification.environment: {sensitive: true}
      spec.modelExplainabilityJobOutputConfig.monitoringOutputs: {single: true}
      spec.networkConfig.vpcConfig: {type: vpcConfig}
      spec.tags: {type: tags}

  ModelPackage:
    fields:
      spec.additionalInferenceSpecifications: {identity: [name]}
      spec.additionalInferenceSpecifications[*]: {type: inferenceSpecification}
      spec.inferenceSpecification: {type: inferenceSpecification}
      spec.sourceAlgorithmSpecification.sourceAlgorithms: {single: true}
      spec.tags: {type: tags}
      spec.validationSpecification.validationProfiles: {single: true}
      # Environment variables often hold credentials.
      spec.validationSpecification.validationProfiles[*].transformJobDefinition.environment: {sensitive: true}

  ModelPackageGroup:
    fields:
      spec.tags: {type: tags}

  ModelQualityJobDefinition:
    fields:
      spec.modelQualityAppSpecification: {type: command}
      # Environment variables often hold credentials.
      spec.modelQualityAppSpecification.environment: {sensitive: true}
      spec.modelQualityJobOutputConfig.monitoringOutputs: {single: true}
      spec.networkConfig.vpcConfig: {type: vpcConfig}
      spec.tags: {type: tags}

  MonitoringSchedule:
    fields:
      spec.monitoringScheduleConfig: {exclusive: [[monitoringJobDefinition, monitoringJobDefinitionName]]}
      # Environment variables often hold credentials.
      spec.monitoringScheduleConfig.monitoringJobDefinition.environment: {sensitive: true}
      spec.monitoringScheduleConfig.monitoringJobDefinition.monitoringAppSpecification: {type: command}
      spec.monitoringScheduleConfig.monitoringJobDefinition.monitoringInputs: {single: true}
      spec.monitoringScheduleConfig.monitoringJobDefinition.monitoringOutputConfig.monitoringOutputs: {single: true}
      spec.monitoringScheduleConfig.monitoringJobDefinition.networkConfig.vpcConfig: {type: vpcConfig}
      spec.tags: {type: tags}

  NotebookInstance:
    # The controller stops a running instance to update it.
    costly: true
    fields:
      spec.acceleratorTypes: {identity: content}
      spec.additionalCodeRepositories: {identity: content}
      spec.securityGroupIDs: {identity: content}
      spec.tags: {type: tags}
      spec.volumeSizeInGB: {grows: true}

  NotebookInstanceLifecycleConfig:
    fields:
      spec.onCreate: {type: lifecycleScript}
      spec.onStart: {type: lifecycleScript}
      spec.tags: {type: tags}

  Pipeline:
    costly: true
    fields:
      spec.pipelineDefinition.@json.Parameters: {identity: [Name]}
      spec.pipelineDefinition.@json.Parameters[*]: {pivot: Type}
      # Each member is one expression.
      spec.pipelineDefinition.@json.PipelineExperimentConfig[*]: {whole: true}
      # Steps run by what they depend on, wherever they stand.
      spec.pipelineDefinition.@json.Steps: {identity: [Name]}
      spec.pipelineDefinition.@json.Steps[*]: {pivot: Type}
      # Arguments hold command lines, and expressions whose operands go by position.
      spec.pipelineDefinition.@json.Steps[*].Arguments: {whole: true}
      spec.pipelineDefinition.@json.Steps[*].DependsOn: {identity: content}
      spec.pipelineDefinition.@json.Steps[*].RetryPolicies: {whole: true}
      spec.tags: {type: tags}

  PipelineExecution:
    fields:
      spec.pipelineParameters: {identity: [name]}
      spec.selectiveExecutionConfig.selectedSteps: {identity: [stepName]}

  ProcessingJob:
    fields:
      spec.appSpecification: {type: command}
      # Environment variables often hold credentials.
      spec.environment: {sensitive: true}
      spec.networkConfig.vpcConfig: {type: vpcConfig}
      spec.processingInputs: {identity: [inputName]}
      spec.processingInputs[*]: {exclusive: [[datasetDefinition, s3Input]]}
      spec.processingInputs[*].datasetDefinition: {exclusive: [[athenaDatasetDefinition, redshiftDatasetDefinition]]}
      spec.processingOutputConfig.outputs: {identity: [outputName]}
      spec.processingOutputConfig.outputs[*]: {exclusive: [[featureStoreOutput, s3Output]]}
      spec.tags: {type: tags}

  Project:
    # An Update provisions the project's product again.
    costly: true
    fields:
      spec.serviceCatalogProvisioningDetails.provisioningParameters: {identity: [key]}
      spec.tags: {type: tags}
      spec.templateProviders: {single: true}
      spec.templateProviders[*].cfnTemplateProvider.parameters: {identity: [key]}

  Space:
    fields:
      spec.spaceSettings.codeEditorAppSettings: {type: appSettings}
      spec.spaceSettings.customFileSystems: {identity: [efsFileSystem.fileSystemID, fSxLustreFileSystem.fileSystemID, s3FileSystem.s3URI]}
      spec.spaceSettings.customFileSystems[*]: {oneOf: true}
      spec.spaceSettings.jupyterLabAppSettings: {type: appSettings}
      spec.spaceSettings.jupyterServerAppSettings: {type: appSettings}
      spec.spaceSettings.kernelGatewayAppSettings: {type: appSettings}
      spec.spaceSettings.spaceStorageSettings.ebsStorageSettings.ebsVolumeSizeInGb: {grows: true}
      spec.tags: {type: tags}

  TrainingJob:
    fields:
      spec: {type: training}
      spec.debugHookConfig.collectionConfigurations: {identity: [collectionName]}
      spec.debugRuleConfigurations: {identity: [ruleConfigurationName]}
      # Environment variables often hold credentials.
      spec.environment: {sensitive: true}
      spec.profilerRuleConfigurations: {identity: [ruleConfigurationName]}
      spec.tags: {type: tags}

  TransformJob:
    fields:
      # Environment variables often hold credentials.
      spec.environment: {sensitive: true}
      spec.tags: {type: tags}

  UserProfile:
    fields:
      spec.tags: {type: tags}
      spec.userSettings: {type: studioSettings}
