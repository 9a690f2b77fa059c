Pipe:
  fields:
    # Parts of an HTTP request can hold tokens.
    spec.enrichmentParameters.httpParameters.headerParameters: {sensitive: true}
    spec.enrichmentParameters.httpParameters.pathParameterValues: {sensitive: true}
    spec.enrichmentParameters.httpParameters.queryStringParameters: {sensitive: true}
    spec.targetParameters.httpParameters.headerParameters: {sensitive: true}
    spec.targetParameters.httpParameters.pathParameterValues: {sensitive: true}
    spec.targetParameters.httpParameters.queryStringParameters: {sensitive: true}
    # AWS's model marks payloads and filter patterns sensitive.
    spec.enrichmentParameters.inputTemplate: {sensitive: true}
    spec.sourceParameters.filterCriteria.filters[*].pattern: {sensitive: true}
    spec.targetParameters.inputTemplate: {sensitive: true}
    # Environment variables often hold credentials.
    spec.targetParameters.batchJobParameters.containerOverrides.environment[*].value: {sensitive: true}
    spec.targetParameters.ecsTaskParameters.overrides.containerOverrides[*].environment[*].value: {sensitive: true}
    # SQL and parameters can hold credentials.
    spec.targetParameters.redshiftDataParameters.sqls: {sensitive: true}
    spec.targetParameters.sageMakerPipelineParameters.pipelineParameterList[*].value: {sensitive: true}
