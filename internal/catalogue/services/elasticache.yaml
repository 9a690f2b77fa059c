types:
  logDelivery:
    .: {identity: [logType]}
    "[*].destinationDetails": {oneOf: true, dependsOn: [destinationType]}

kinds:
  CacheCluster:
    fields:
      spec: {exclusive: [[preferredAvailabilityZone, preferredAvailabilityZones], [preferredOutpostARN, preferredOutpostARNs]]}
      # Every modify request would send the token again. One without it leaves the token alone.
      spec.authToken: {withheld: true}
      spec.cacheParameterGroupName: {dependsOn: [engine]}
      spec.cacheSecurityGroupNames: {identity: content}
      spec.engineVersion: {dependsOn: [engine]}
      spec.logDeliveryConfigurations: {type: logDelivery}
      # One zone for each node, so a zone may repeat.
      spec.preferredAvailabilityZones: {whole: true}
      spec.preferredOutpostARNs: {whole: true}
      spec.securityGroupIDs: {identity: content}
      spec.snapshotARNs: {single: true}
      spec.tags: {type: tags}

  CacheParameterGroup:
    fields:
      spec.parameterNameValues: {identity: [parameterName]}
      spec.tags: {type: tags}

  CacheSubnetGroup:
    fields:
      spec.subnetIDs: {identity: content}
      spec.tags: {type: tags}

  ReplicationGroup:
    fields:
      # Every modify request would send the token again. One without it leaves the token alone.
      spec.authToken: {withheld: true}
      spec.cacheParameterGroupName: {dependsOn: [engine]}
      spec.cacheSecurityGroupNames: {identity: content}
      spec.engineVersion: {dependsOn: [engine]}
      # Before v1.11.1 the controller compares this with an annotation that holds the last request, and not with what AWS has.
      spec.logDeliveryConfigurations: {type: logDelivery, wrongComparison: true}
      spec.nodeGroupConfiguration: {identity: [nodeGroupID]}
      spec.nodeGroupConfiguration[*].nodeGroupID: {madeUp: true}
      # One zone for each replica, so a zone may repeat.
      spec.nodeGroupConfiguration[*].replicaAvailabilityZones: {whole: true}
      spec.nodeGroupConfiguration[*].replicaOutpostARNs: {whole: true}
      # One zone for each cluster, with the primary's first.
      spec.preferredCacheClusterAZs: {whole: true}
      spec.securityGroupIDs: {identity: content}
      spec.snapshotARNs: {identity: content}
      spec.tags: {type: tags}
      # A replication group takes one user group.
      spec.userGroupIDs: {single: true}

  ServerlessCache:
    fields:
      spec.securityGroupIDs: {identity: content}
      spec.snapshotARNsToRestore: {identity: content}
      spec.subnetIDs: {identity: content}
      spec.tags: {type: tags}

  ServerlessCacheSnapshot:
    fields:
      spec.tags: {type: tags}

  Snapshot:
    fields:
      spec.tags: {type: tags}

  User:
    fields:
      spec.authenticationMode.passwords: {identity: content, dependsOn: [type]}
      # Sent with every Update, but the password mode is not valid without its passwords.
      spec.authenticationMode.passwords[*]: {withheld: false}
      spec.passwords: {identity: content}
      # Sent only at Create.
      spec.passwords[*]: {withheld: false}
      spec.tags: {type: tags}

  UserGroup:
    fields:
      spec.tags: {type: tags}
      spec.userIDs: {identity: content}
