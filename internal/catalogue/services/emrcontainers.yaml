JobRun:
  fields:
    # A job's properties and command line often hold credentials.
    spec.configurationOverrides: {sensitive: true}
    spec.jobDriver.sparkSubmitJobDriver.entryPoint: {sensitive: true}
    spec.jobDriver.sparkSubmitJobDriver.entryPointArguments: {sensitive: true}
    spec.jobDriver.sparkSubmitJobDriver.sparkSubmitParameters: {sensitive: true}
