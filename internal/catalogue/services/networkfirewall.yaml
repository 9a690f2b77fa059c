types:
  customActions:
    .: {identity: [actionName]}
    "[*].actionDefinition.publishMetricAction.dimensions": {single: true}

  encryption:
    keyID: {dependsOn: [type_]}

  # There is exactly one standard action, so all that start with aws: are one element. The others name custom actions.
  statelessActions:
    .: {identity: content, identityPart: "^(aws:|.*).*$"}

  matchAttributes:
    destinationPorts: {identity: content}
    destinations: {identity: [addressDefinition]}
    protocols: {identity: content}
    sourcePorts: {identity: content}
    sources: {identity: [addressDefinition]}
    tcpFlags: {identity: content}
    tcpFlags[*].flags: {identity: content}
    tcpFlags[*].masks: {identity: content}

  rulesSource:
    .: {oneOf: true}
    # Domains that others added to a list of denied ones must not become allowed.
    rulesSourceList: {pivot: generatedRulesType}
    rulesSourceList.targetTypes: {identity: content}
    rulesSourceList.targets: {identity: content}
    # The options hold the signature ID, which no two rules share. In strict order, the rules run as they are listed.
    statefulRules: {identity: [ruleOptions], ordered: true}
    # Keywords may repeat, and some modify the one before.
    statefulRules[*].ruleOptions: {whole: true}
    statefulRules[*].ruleOptions[*].settings: {whole: true}
    statelessRulesAndCustomActions.customActions: {type: customActions}
    statelessRulesAndCustomActions.statelessRules: {identity: [priority]}
    statelessRulesAndCustomActions.statelessRules[*].ruleDefinition.actions: {type: statelessActions}
    statelessRulesAndCustomActions.statelessRules[*].ruleDefinition.matchAttributes: {type: matchAttributes}

kinds:
  Firewall:
    fields:
      spec.encryptionConfiguration: {type: encryption}
      spec.loggingConfiguration.logDestinationConfigs: {identity: [logType]}
      # Each type of destination has keys of its own.
      spec.loggingConfiguration.logDestinationConfigs[*].logDestination: {dependsOn: [logDestinationType]}
      spec.subnetMappings: {identity: [subnetID]}
      spec.tags: {type: tags}

  FirewallPolicy:
    fields:
      spec.encryptionConfiguration: {type: encryption}
      spec.firewallPolicy.policyVariables.ruleVariables[*].definition: {identity: content}
      # There is at most one way to drop, beside any alerts.
      spec.firewallPolicy.statefulDefaultActions: {identity: content, identityPart: "^(aws:drop|.*).*$"}
      spec.firewallPolicy.statefulRuleGroupReferences: {identity: [resourceARN], unique: [priority]}
      spec.firewallPolicy.statelessCustomActions: {type: customActions}
      spec.firewallPolicy.statelessDefaultActions: {type: statelessActions}
      spec.firewallPolicy.statelessFragmentDefaultActions: {type: statelessActions}
      spec.firewallPolicy.statelessRuleGroupReferences: {identity: [resourceARN], unique: [priority]}
      spec.tags: {type: tags}

  RuleGroup:
    fields:
      spec: {exclusive: [[ruleGroup, rules]]}
      spec.encryptionConfiguration: {type: encryption}
      spec.ruleGroup.ruleVariables.ipSets[*].definition: {identity: content}
      spec.ruleGroup.ruleVariables.portSets[*].definition: {identity: content}
      spec.ruleGroup.rulesSource: {type: rulesSource}
      spec.tags: {type: tags}
