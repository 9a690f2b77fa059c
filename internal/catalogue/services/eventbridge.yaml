Rule:
  fields:
    # Parts of an HTTP request can hold tokens.
    spec.targets[*].httpParameters.headerParameters: {sensitive: true}
    spec.targets[*].httpParameters.pathParameterValues: {sensitive: true}
    spec.targets[*].httpParameters.queryStringParameters: {sensitive: true}
    # SQL and parameters can hold credentials.
    spec.targets[*].sageMakerPipelineParameters.pipelineParameterList[*].value: {sensitive: true}
    spec.targets[*].redshiftDataParameters.sql: {sensitive: true}
    spec.targets[*].redshiftDataParameters.sqls: {sensitive: true}
