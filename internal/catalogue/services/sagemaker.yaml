DataQualityJobDefinition:
  fields:
    # Environment variables often hold credentials.
    spec.dataQualityAppSpecification.environment: {sensitive: true}

InferenceComponent:
  fields:
    # Environment variables often hold credentials.
    spec.specification.container.environment: {sensitive: true}

Model:
  fields:
    # Environment variables often hold credentials.
    spec.containers[*].environment: {sensitive: true}
    spec.primaryContainer.environment: {sensitive: true}

ModelBiasJobDefinition:
  fields:
    # Environment variables often hold credentials.
    spec.modelBiasAppSpecification.environment: {sensitive: true}

ModelExplainabilityJobDefinition:
  fields:
    # Environment variables often hold credentials.
    spec.modelExplainabilityAppSpecification.environment: {sensitive: true}

ModelPackage:
  fields:
    # Environment variables often hold credentials.
    spec.additionalInferenceSpecifications[*].containers[*].environment: {sensitive: true}
    spec.inferenceSpecification.containers[*].environment: {sensitive: true}
    spec.validationSpecification.validationProfiles[*].transformJobDefinition.environment: {sensitive: true}

ModelQualityJobDefinition:
  fields:
    # Environment variables often hold credentials.
    spec.modelQualityAppSpecification.environment: {sensitive: true}

MonitoringSchedule:
  fields:
    # Environment variables often hold credentials.
    spec.monitoringScheduleConfig.monitoringJobDefinition.environment: {sensitive: true}

NotebookInstanceLifecycleConfig:
  fields:
    # Boot scripts often hold credentials.
    spec.onCreate[*].content: {sensitive: true}
    spec.onStart[*].content: {sensitive: true}

ProcessingJob:
  fields:
    # Environment variables often hold credentials.
    spec.environment: {sensitive: true}

TrainingJob:
  fields:
    # Environment variables often hold credentials.
    spec.environment: {sensitive: true}

TransformJob:
  fields:
    # Environment variables often hold credentials.
    spec.environment: {sensitive: true}
