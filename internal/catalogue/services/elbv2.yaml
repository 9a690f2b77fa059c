types:
  actions:
    # The final action comes last.
    .: {identity: [type], custom: actions, ordered: true}
    # ELBv2 answers with both ways of naming one target group, and refuses a request in which they disagree.
    "[*]": {pivot: type, exclusive: [[forwardConfig, targetGroupARN, redirectConfig, fixedResponseConfig]], together: true}
    "[*].forwardConfig.targetGroups": {identity: [targetGroupARN]}

kinds:
  Listener:
    fields:
      spec.alpnPolicy: {single: true}
      spec.attributes: {identity: [key]}
      spec.certificates: {identity: [certificateARN]}
      spec.defaultActions: {type: actions}
      spec.tags: {type: tags}
      # The OIDC client's secret is a plain string here, and no reference.
      spec.defaultActions[*].authenticateOIDCConfig.clientSecret: {sensitive: true}

  LoadBalancer:
    fields:
      spec.attributes: {identity: [key]}
      spec.securityGroups: {identity: content}
      spec.subnetMappings: {identity: [subnetID]}
      spec.subnets: {identity: content}
      spec.tags: {type: tags}

  Rule:
    fields:
      spec.actions: {type: actions}
      spec.conditions: {identity: [field], custom: conditions}
      spec.conditions[*]: {exclusive: [[values, hostHeaderConfig, pathPatternConfig]], together: true}
      spec.conditions[*].hostHeaderConfig.regexValues: {identity: content}
      spec.conditions[*].hostHeaderConfig.values: {identity: content}
      spec.conditions[*].httpHeaderConfig.regexValues: {identity: content}
      spec.conditions[*].httpHeaderConfig.values: {identity: content}
      spec.conditions[*].httpRequestMethodConfig.values: {identity: content}
      spec.conditions[*].pathPatternConfig.regexValues: {identity: content}
      spec.conditions[*].pathPatternConfig.values: {identity: content}
      # Several values may share a key.
      spec.conditions[*].queryStringConfig.values: {identity: content}
      spec.conditions[*].regexValues: {identity: content}
      spec.conditions[*].sourceIPConfig.values: {identity: content}
      spec.conditions[*].values: {identity: content}
      # A rule has one transform of each type.
      spec.transforms: {identity: [type]}
      spec.transforms[*].hostHeaderRewriteConfig.rewrites: {single: true}
      spec.transforms[*].urlRewriteConfig.rewrites: {single: true}
      spec.tags: {type: tags}
      # The OIDC client's secret is a plain string here, and no reference.
      spec.actions[*].authenticateOIDCConfig.clientSecret: {sensitive: true}

  TargetGroup:
    fields:
      spec.attributes: {identity: [key]}
      spec.targets[*].availabilityZone: {filled: true}
      spec.tags: {type: tags}
      # Targets are paired by ID alone, so one that is registered on two ports always differs.
      spec.targets: {identity: [id, port], custom: targets, wrongComparison: true}
