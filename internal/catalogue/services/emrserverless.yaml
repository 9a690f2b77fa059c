kinds:
  Application:
    fields:
      # There is one image for all workers, or one for each type of worker.
      spec: {exclusive: [[imageConfiguration, workerTypeSpecifications]]}
      spec.monitoringConfiguration.cloudWatchLoggingConfiguration.logTypes[*]: {identity: content}
      spec.networkConfiguration.securityGroupIDs: {identity: content}
      spec.networkConfiguration.subnetIDs: {identity: content}
      spec.runtimeConfiguration: {identity: [classification]}
      # Spark and Hive properties often hold credentials.
      spec.runtimeConfiguration[*].properties: {sensitive: true}
      spec.workerTypeSpecifications[*].imageConfiguration.resolvedImageDigest: {filled: true}
