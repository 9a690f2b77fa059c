types:
  action:
    .: {oneOf: true}
    allow.customRequestHandling.insertHeaders: {identity: [name]}
    block.customResponse.responseHeaders: {identity: [name]}
    captcha.customRequestHandling.insertHeaders: {identity: [name]}
    challenge.customRequestHandling.insertHeaders: {identity: [name]}
    count.customRequestHandling.insertHeaders: {identity: [name]}

  fieldToMatch:
    .: {oneOf: true}
    cookies.matchPattern: {oneOf: true}
    cookies.matchPattern.excludedCookies: {identity: content}
    cookies.matchPattern.includedCookies: {identity: content}
    headers.matchPattern: {oneOf: true}
    headers.matchPattern.excludedHeaders: {identity: content}
    headers.matchPattern.includedHeaders: {identity: content}
    jsonBody.matchPattern: {oneOf: true}
    jsonBody.matchPattern.includedPaths: {identity: content}
    singleHeader.name: {spelling: anyCase}
    singleQueryArgument.name: {spelling: anyCase}

  # One type of transformation may be applied twice, but never at one priority.
  transformations:
    .: {identity: [priority], ordered: true}

  # A statement that looks at one part of the request.
  match:
    fieldToMatch: {type: fieldToMatch}
    textTransformations: {type: transformations}

  responseInspection:
    .: {oneOf: true}
    bodyContains.failureStrings: {identity: content}
    bodyContains.successStrings: {identity: content}
    header.failureValues: {identity: content}
    header.successValues: {identity: content}
    json.failureValues: {identity: content}
    json.successValues: {identity: content}
    statusCode.failureCodes: {identity: content}
    statusCode.successCodes: {identity: content}

  managedRuleGroupConfig:
    awsManagedRulesACFPRuleSet.requestInspection.addressFields: {identity: [identifier], ordered: true}
    awsManagedRulesACFPRuleSet.requestInspection.phoneNumberFields: {identity: [identifier], ordered: true}
    awsManagedRulesACFPRuleSet.responseInspection: {type: responseInspection}
    awsManagedRulesATPRuleSet.responseInspection: {type: responseInspection}

  overrides:
    excludedRules: {identity: [name]}
    ruleActionOverrides: {identity: [name]}
    ruleActionOverrides[*].actionToUse: {type: action}

  customKey:
    .: {oneOf: true}
    cookie.textTransformations: {type: transformations}
    header.textTransformations: {type: transformations}
    queryArgument.textTransformations: {type: transformations}
    queryString.textTransformations: {type: transformations}
    uriPath.textTransformations: {type: transformations}

  # A statement inside a string. Rule groups and rate limits cannot be nested.
  nestedStatement:
    .: {oneOf: true}
    andStatement.statements: {identity: content}
    andStatement.statements[*]: {type: nestedStatement}
    byteMatchStatement: {type: match}
    geoMatchStatement.countryCodes: {identity: content}
    notStatement.statement: {type: nestedStatement}
    orStatement.statements: {identity: content}
    orStatement.statements[*]: {type: nestedStatement}
    regexMatchStatement: {type: match}
    regexPatternSetReferenceStatement: {type: match}
    sizeConstraintStatement: {type: match}
    sqliMatchStatement: {type: match}
    xssMatchStatement: {type: match}

  statement:
    .: {oneOf: true}
    andStatement: {anyCase: true}
    andStatement.@json.statements: {identity: content}
    andStatement.@json.statements[*]: {type: nestedStatement}
    byteMatchStatement: {type: match}
    geoMatchStatement.countryCodes: {identity: content}
    managedRuleGroupStatement: {type: overrides}
    managedRuleGroupStatement.managedRuleGroupConfigs: {identity: content, custom: byMembers, dependsOn: [name, vendorName]}
    managedRuleGroupStatement.managedRuleGroupConfigs[*]: {type: managedRuleGroupConfig}
    managedRuleGroupStatement.scopeDownStatement: {anyCase: true}
    managedRuleGroupStatement.scopeDownStatement.@json: {type: nestedStatement}
    managedRuleGroupStatement.version: {dependsOn: [name, vendorName]}
    notStatement: {anyCase: true}
    notStatement.@json.statement: {type: nestedStatement}
    orStatement: {anyCase: true}
    orStatement.@json.statements: {identity: content}
    orStatement.@json.statements[*]: {type: nestedStatement}
    rateBasedStatement.customKeys: {identity: content, dependsOn: [aggregateKeyType]}
    rateBasedStatement.customKeys[*]: {type: customKey}
    rateBasedStatement.forwardedIPConfig: {dependsOn: [aggregateKeyType]}
    rateBasedStatement.scopeDownStatement: {anyCase: true}
    rateBasedStatement.scopeDownStatement.@json: {type: nestedStatement}
    regexMatchStatement: {type: match}
    regexPatternSetReferenceStatement: {type: match}
    # Overrides name the rules of one group.
    ruleGroupReferenceStatement: {type: overrides, pivot: arn}
    sizeConstraintStatement: {type: match}
    sqliMatchStatement: {type: match}
    xssMatchStatement: {type: match}

  rule:
    .: {exclusive: [[action, overrideAction]]}
    action: {type: action}
    overrideAction: {type: action}
    ruleLabels: {identity: [name]}
    statement: {type: statement}

kinds:
  IPSet:
    fields:
      spec.addresses: {identity: content}
      spec.addresses[*]: {spelling: cidr}
      spec.tags: {type: tags}

  RuleGroup:
    fields:
      spec.rules: {identity: [name], unique: [priority]}
      spec.rules[*]: {type: rule}
      spec.tags: {type: tags}

  WebACL:
    fields:
      spec.defaultAction: {type: action}
      # A web ACL logs to one destination.
      spec.loggingConfiguration.logDestinationConfigs: {single: true}
      # Filters have no priority, and one may keep what another drops.
      spec.loggingConfiguration.loggingFilter.filters: {identity: content, ordered: true}
      spec.loggingConfiguration.loggingFilter.filters[*].conditions: {identity: content}
      spec.loggingConfiguration.loggingFilter.filters[*].conditions[*]: {oneOf: true}
      spec.loggingConfiguration.redactedFields: {identity: content}
      spec.loggingConfiguration.redactedFields[*]: {type: fieldToMatch}
      # Rules run by priority, whatever their position.
      spec.rules: {identity: [name], unique: [priority]}
      spec.rules[*]: {type: rule}
      spec.tags: {type: tags}
      spec.tokenDomains: {identity: content}
