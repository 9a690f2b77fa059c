Broker:
  fields:
    # This password is a plain string, and no reference.
    spec.ldapServerMetadata.serviceAccountPassword: {sensitive: true}
    # Sent only at Create.
    spec.users[*].password: {withheld: false}
