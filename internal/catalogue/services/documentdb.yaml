DBCluster:
  fields:
    # Sent only when this field differs, or when AWS stops managing the password, which needs it.
    spec.masterUserPassword: {withheld: false}
    # A signed URL grants access to whoever holds it.
    spec.preSignedURL: {sensitive: true}
