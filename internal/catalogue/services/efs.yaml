kinds:
  AccessPoint:
    fields:
      spec.posixUser.secondaryGIDs: {identity: content}
      spec.tags: {type: tags}

  FileSystem:
    fields:
      # Each element holds one transition, and EFS takes each kind of transition once.
      spec.lifecyclePolicies: {identity: content, custom: byMembers}
      # The controller reads the two transitions that an element lacks as empty strings.
      spec.lifecyclePolicies[*].transitionToArchive: {absent: ""}
      spec.lifecyclePolicies[*].transitionToIA: {absent: ""}
      spec.lifecyclePolicies[*].transitionToPrimaryStorageClass: {absent: ""}
      spec.provisionedThroughputInMiBps: {dependsOn: [throughputMode]}
      spec.replicationConfiguration: {single: true}
      spec.replicationConfiguration[*].fileSystemID: {dependsOn: [region]}
      spec.tags: {type: tags}

  MountTarget:
    fields:
      spec.securityGroups: {identity: content}
