kinds:
  Broker:
    fields:
      # Each configuration numbers its own revisions.
      spec.configuration.revision: {dependsOn: [id]}
      spec.ldapServerMetadata: {dependsOn: [authenticationStrategy]}
      # The first host is the server, and the next its failover.
      spec.ldapServerMetadata.hosts: {identity: content, ordered: true}
      # This password is a plain string, and no reference.
      spec.ldapServerMetadata.serviceAccountPassword: {sensitive: true}
      spec.securityGroups: {identity: content}
      spec.subnetIDs: {identity: content}
      spec.users: {identity: [username]}
      spec.users[*].groups: {identity: content}
      # Sent only at Create.
      spec.users[*].password: {withheld: false}
