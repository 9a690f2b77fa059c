kinds:
  ACL:
    fields:
      spec.tags: {type: tags}
      spec.userNames: {identity: content}

  Cluster:
    fields:
      spec.securityGroupIDs: {identity: content}
      spec.snapshotARNs: {identity: content}
      spec.tags: {type: tags}

  ParameterGroup:
    fields:
      spec.parameterNameValues: {identity: [parameterName]}
      spec.tags: {type: tags}

  Snapshot:
    fields:
      spec.tags: {type: tags}

  SubnetGroup:
    fields:
      spec.subnetIDs: {identity: content}
      spec.tags: {type: tags}

  User:
    fields:
      spec.authenticationMode.passwords: {identity: content, dependsOn: [type_]}
      # Sent with every Update, but the password mode is not valid without its passwords.
      spec.authenticationMode.passwords[*]: {withheld: false}
      spec.tags: {type: tags}
