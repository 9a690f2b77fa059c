kinds:
  AlertManagerDefinition: {}

  LoggingConfiguration: {}

  RuleGroupsNamespace:
    fields:
      # These hold where the file is written as JSON. In any other YAML it is one value.
      spec.configuration.@json.groups: {identity: [name]}
      # A group's rules are evaluated in turn, and several may have one name.
      spec.configuration.@json.groups[*].rules: {identity: content, ordered: true}

  Workspace: {}
