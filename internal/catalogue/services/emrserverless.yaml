Application:
  fields:
    # Spark and Hive properties often hold credentials.
    spec.runtimeConfiguration[*].properties: {sensitive: true}
