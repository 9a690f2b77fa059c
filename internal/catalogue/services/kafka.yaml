types:
  brokers:
    clientSubnets: {identity: content}
    securityGroups: {identity: content}
    storageInfo.ebsStorageInfo.provisionedThroughput.volumeThroughput: {dependsOn: [enabled]}
    # Storage auto scaling enlarges the volumes, and MSK refuses to shrink them.
    storageInfo.ebsStorageInfo.volumeSize: {grows: true}
  clientAuthentication:
    tls.certificateAuthorityARNList: {identity: content}
  configuration:
    # Each configuration numbers its own revisions.
    revision: {dependsOn: [arn]}

kinds:
  Cluster:
    fields:
      spec.associatedSCRAMSecrets: {identity: content}
      spec.brokerNodeGroupInfo: {type: brokers}
      spec.clientAuthentication: {type: clientAuthentication}
      spec.configurationInfo: {type: configuration}

  Configuration:
    # Each Update adds a revision.
    costly: true
    fields:
      spec.kafkaVersions: {identity: content}

  ServerlessCluster:
    fields:
      spec: {exclusive: [[provisioned, serverless]]}
      spec.associatedSCRAMSecrets: {identity: content}
      spec.provisioned.brokerNodeGroupInfo: {type: brokers}
      spec.provisioned.clientAuthentication: {type: clientAuthentication}
      spec.provisioned.configurationInfo: {type: configuration}
      # Only its subnets tell which VPC an element is for.
      spec.serverless.vpcConfigs: {identity: [subnetIDs]}
      spec.serverless.vpcConfigs[*].securityGroupIDs: {identity: content}
      spec.serverless.vpcConfigs[*].subnetIDs: {identity: content}

  VPCConnection:
    fields:
      spec.clientSubnets: {identity: content}
      spec.securityGroups: {identity: content}
