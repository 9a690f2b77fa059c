kinds:
  DBCluster:
    fields:
      # The storage of a Multi-AZ cluster cannot shrink. Aurora does not use this field.
      spec.allocatedStorage: {grows: true}
      spec.availabilityZones: {identity: content}
      spec.enableCloudwatchLogsExports: {identity: content}
      spec.iops: {dependsOn: [storageType]}
      # The controller notes the last applied reference in an annotation, and sends only a new one. Leaving it out would
      # blank that note.
      spec.masterUserPassword: {withheld: false}
      # The controller sends all settings of Performance Insights when one of them changes.
      spec.performanceInsightsKMSKeyID: {dependsOn: [enablePerformanceInsights]}
      spec.performanceInsightsRetentionPeriod: {dependsOn: [databaseInsightsMode, enablePerformanceInsights]}
      # A signed URL grants access to whoever holds it.
      spec.preSignedURL: {sensitive: true}
      # Only a cluster whose minimum is 0 can pause.
      spec.serverlessV2ScalingConfiguration.secondsUntilAutoPause: {dependsOn: [minCapacity]}
      spec.tags: {type: tags}
      spec.vpcSecurityGroupIDs: {identity: content}

  DBClusterEndpoint:
    fields:
      spec: {exclusive: [[excludedMembers, staticMembers]]}
      spec.excludedMembers: {identity: content}
      spec.staticMembers: {identity: content}
      spec.tags: {type: tags}

  DBClusterParameterGroup:
    fields:
      spec.parameters: {identity: [parameterName]}
      spec.parameters[*].supportedEngineModes: {identity: content}
      spec.tags: {type: tags}

  DBClusterSnapshot:
    fields:
      spec.tags: {type: tags}

  DBInstance:
    fields:
      spec: {exclusive: [[dbClusterSnapshotIdentifier, dbSnapshotIdentifier]]}
      # Storage autoscaling enlarges it, a small increase is rounded up to 10%, and it cannot shrink.
      spec.allocatedStorage: {grows: true}
      spec.enableCloudwatchLogsExports: {identity: content}
      spec.iops: {dependsOn: [storageType]}
      # The controller notes the last applied reference in an annotation, and sends only a new one. Leaving it out would
      # blank that note.
      spec.masterUserPassword: {withheld: false}
      # A signed URL grants access to whoever holds it.
      spec.preSignedURL: {sensitive: true}
      spec.processorFeatures: {identity: [name]}
      spec.storageThroughput: {dependsOn: [storageType]}
      spec.tags: {type: tags}
      # This password is a plain string, and no reference.
      spec.tdeCredentialPassword: {sensitive: true}
      spec.vpcSecurityGroupIDs: {identity: content}

  DBParameterGroup:
    fields:
      spec.tags: {type: tags}

  DBProxy:
    fields:
      spec.auth: {identity: [secretARN]}
      spec.tags: {type: tags}
      spec.vpcSecurityGroupIDs: {identity: content}
      spec.vpcSubnetIDs: {identity: content}

  DBSnapshot:
    fields:
      spec.tags: {type: tags}

  DBSubnetGroup:
    fields:
      spec.subnetIDs: {identity: content}
      spec.tags: {type: tags}

  GlobalCluster:
    fields:
      spec.tags: {type: tags}
