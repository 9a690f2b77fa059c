Domain:
  fields:
    # Sent only when advancedSecurityOptions differs, and then the master user's name must not go without it.
    spec.advancedSecurityOptions.masterUserOptions.masterUserPassword: {withheld: false}
