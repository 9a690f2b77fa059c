Cluster:
  fields:
    # Each Update asks for the minor version after the live one, until the declared one is reached.
    spec.version: {steps: true}
