kinds:
  Environment:
    # An Update replaces the schedulers, workers and web servers.
    costly: true
    fields:
      # Airflow's options include passwords and keys.
      spec.airflowConfigurationOptions: {sensitive: true}
      spec.networkConfiguration.securityGroupIDs: {identity: content}
      # An environment has exactly two subnets.
      spec.networkConfiguration.subnetIDs: {whole: true}
      # A version belongs to one object in one bucket.
      spec.pluginsS3ObjectVersion: {dependsOn: [pluginsS3Path, sourceBucketARN]}
      spec.requirementsS3ObjectVersion: {dependsOn: [requirementsS3Path, sourceBucketARN]}
      spec.startupScriptS3ObjectVersion: {dependsOn: [startupScriptS3Path, sourceBucketARN]}
