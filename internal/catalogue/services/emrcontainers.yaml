kinds:
  JobRun:
    fields:
      # A job's properties and command line often hold credentials.
      # The overrides may be declared as JSON, but the controller reads them back as YAML.
      spec.configurationOverrides: {whole: true, sensitive: true}
      spec.jobDriver.sparkSubmitJobDriver.entryPoint: {sensitive: true}
      spec.jobDriver.sparkSubmitJobDriver.entryPointArguments: {whole: true, sensitive: true}
      spec.jobDriver.sparkSubmitJobDriver.sparkSubmitParameters: {sensitive: true}

  VirtualCluster: {}
