TaskDefinition:
  # Each Update registers a new revision.
  costly: true
  fields:
    # Environment variables often hold credentials.
    spec.containerDefinitions[*].environment[*].value: {sensitive: true}
