types:
  vpcOptions:
    securityGroupIDs: {identity: content}
    subnetIDs: {identity: content}

kinds:
  Domain:
    # A change of configuration can start a blue/green deployment.
    costly: true
    fields:
      spec.advancedSecurityOptions.masterUserOptions: {exclusive: [[masterUserARN, masterUserName]]}
      # Sent only when advancedSecurityOptions differs, and then the master user's name must not go without it.
      spec.advancedSecurityOptions.masterUserOptions.masterUserPassword: {withheld: false}
      # The off-peak window takes the place of these schedules.
      spec.autoTuneOptions.maintenanceSchedules: {identity: content, dependsOn: [useOffPeakWindow]}
      spec.clusterConfig.dedicatedMasterCount: {dependsOn: [dedicatedMasterEnabled]}
      spec.clusterConfig.dedicatedMasterType: {dependsOn: [dedicatedMasterEnabled]}
      spec.clusterConfig.warmCount: {dependsOn: [warmEnabled]}
      spec.clusterConfig.warmType: {dependsOn: [warmEnabled]}
      spec.clusterConfig.zoneAwarenessConfig: {dependsOn: [zoneAwarenessEnabled]}
      spec.domainEndpointOptions.customEndpoint: {dependsOn: [customEndpointEnabled]}
      spec.domainEndpointOptions.customEndpointCertificateARN: {dependsOn: [customEndpointEnabled]}
      spec.ebsOptions.iops: {dependsOn: [ebsEnabled, volumeType]}
      spec.ebsOptions.throughput: {dependsOn: [ebsEnabled, volumeType]}
      spec.ebsOptions.volumeSize: {dependsOn: [ebsEnabled]}
      spec.ebsOptions.volumeType: {dependsOn: [ebsEnabled]}
      spec.tags: {type: tags}
      spec.vpcOptions: {type: vpcOptions}

  VPCEndpoint:
    fields:
      spec.vpcOptions: {type: vpcOptions}
