types:
  # A whole definition, a branch of a Parallel state, or the processor of a Map state.
  machine:
    States[*]: {type: state}
  state:
    .:
      pivot: Type
      exclusive:
        - [End, Next]
        - [Seconds, SecondsPath, Timestamp, TimestampPath]
        - [TimeoutSeconds, TimeoutSecondsPath]
        - [HeartbeatSeconds, HeartbeatSecondsPath]
        - [MaxConcurrency, MaxConcurrencyPath]
        - [ToleratedFailureCount, ToleratedFailureCountPath]
        - [ToleratedFailurePercentage, ToleratedFailurePercentagePath]
        - [Cause, CausePath]
        - [Error, ErrorPath]
        - [ItemProcessor, Iterator]
        - [Arguments, ItemSelector, Parameters]
    # A payload can hold positional lists, and a key both with and without ".$".
    Arguments: {whole: true}
    ItemSelector: {whole: true}
    Output: {whole: true}
    Parameters: {whole: true}
    Result: {whole: true}
    ResultSelector: {whole: true}
    # The results of branches come in their order.
    Branches: {identity: [StartAt], ordered: true}
    Branches[*]: {type: machine}
    ItemProcessor: {type: machine}
    Iterator: {type: machine}
    # The first that matches is taken.
    Catch: {identity: [ErrorEquals], ordered: true}
    Choices: {identity: content, ordered: true}
    Retry: {identity: [ErrorEquals], ordered: true}

kinds:
  Activity:
    fields:
      spec.tags: {type: tags}

  StateMachine:
    fields:
      # AWS's model marks the definition sensitive.
      spec.definition: {sensitive: true}
      spec.definition.@json: {type: machine}
      spec.loggingConfiguration.destinations: {single: true}
      spec.tags: {type: tags}

  StateMachineAlias:
    fields:
      # One or two versions, whose weights must add up to 100.
      spec.routingConfiguration: {whole: true}
