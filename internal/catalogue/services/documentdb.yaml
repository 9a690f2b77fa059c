kinds:
  DBCluster:
    fields:
      spec.availabilityZones: {identity: content}
      spec.enableCloudwatchLogsExports: {identity: content}
      # Sent only when this field differs, or when AWS stops managing the password, which needs it.
      spec.masterUserPassword: {withheld: false}
      # A signed URL grants access to whoever holds it.
      spec.preSignedURL: {sensitive: true}
      spec.tags: {type: tags}
      spec.vpcSecurityGroupIDs: {identity: content}

  DBInstance:
    fields:
      spec.performanceInsightsKMSKeyID: {dependsOn: [performanceInsightsEnabled]}
      spec.tags: {type: tags}

  DBSubnetGroup:
    fields:
      spec.subnetIDs: {identity: content}
      spec.tags: {type: tags}
