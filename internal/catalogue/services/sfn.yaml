StateMachine:
  fields:
    # AWS's model marks the definition sensitive.
    spec.definition: {sensitive: true}
