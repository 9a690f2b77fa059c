Listener:
  fields:
    # The OIDC client's secret is a plain string here, and no reference.
    spec.defaultActions[*].authenticateOIDCConfig.clientSecret: {sensitive: true}

Rule:
  fields:
    # The OIDC client's secret is a plain string here, and no reference.
    spec.actions[*].authenticateOIDCConfig.clientSecret: {sensitive: true}

TargetGroup:
  fields:
    # Targets are paired by ID alone, so one that is registered on two ports always differs.
    spec.targets: {wrongComparison: true}
