Function:
  fields:
    # Code can have keys in it.
    spec.code.zipFile: {sensitive: true}
    # Environment variables often hold credentials.
    spec.environment.variables: {sensitive: true}

LayerVersion:
  fields:
    # Code can have keys in it.
    spec.content.zipFile: {sensitive: true}
