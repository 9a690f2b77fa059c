types:
  authorizer:
    customJWTAuthorizer.allowedAudience: {identity: content}
    customJWTAuthorizer.allowedClients: {identity: content}
    customJWTAuthorizer.allowedScopes: {identity: content}
    customJWTAuthorizer.customClaims: {identity: [inboundTokenClaimName]}
    customJWTAuthorizer.customClaims[*].authorizingClaimMatchValue.claimMatchValue: {oneOf: true, dependsOn: [claimMatchOperator]}
    customJWTAuthorizer.customClaims[*].authorizingClaimMatchValue.claimMatchValue.matchValueStringList: {identity: content}

  namespaced:
    # AWS copies the one that was given into the other.
    .: {exclusive: [[namespaces, namespaceTemplates]], echoes: true}
    namespaces: {single: true}
    namespaceTemplates: {single: true}

  oauth:
    # Extra OAuth parameters can hold credentials.
    customParameters: {sensitive: true}
    scopes: {identity: content}

  promptOverride:
    # AWS's model marks prompts sensitive.
    consolidation.appendToPrompt: {sensitive: true}
    extraction.appendToPrompt: {sensitive: true}
    reflection: {type: namespaced}
    reflection.appendToPrompt: {sensitive: true}

  s3Location:
    versionID: {dependsOn: [bucket, prefix]}

  toolSchema:
    # AWS's model marks inline schemas sensitive. A read has capitalised keywords, and nulls for what is unset.
    # The names of properties do have a letter case, so two schemas are not blended.
    .: {sensitive: true, anyCase: true, whole: true}

  vpcConfig:
    .: {dependsOn: [networkMode]}
    securityGroups: {identity: content}
    subnets: {identity: content}

kinds:
  AgentRuntime:
    costly: true
    fields:
      spec.agentRuntimeArtifact: {oneOf: true}
      spec.agentRuntimeArtifact.codeConfiguration.code.s3: {type: s3Location}
      spec.agentRuntimeArtifact.codeConfiguration.entryPoint: {whole: true}
      spec.authorizerConfiguration: {type: authorizer}
      # Environment variables often hold credentials.
      spec.environmentVariables: {sensitive: true}
      spec.filesystemConfigurations: {identity: [sessionStorage.mountPath]}
      spec.networkConfiguration.networkModeConfig: {type: vpcConfig}
      spec.requestHeaderConfiguration.requestHeaderAllowlist: {identity: content}

  AgentRuntimeEndpoint: {}

  APIKeyCredentialProvider:
    fields:
      # The key is all that the update request changes, so the request needs it.
      spec.apiKey: {withheld: false}

  Browser:
    fields:
      spec.certificates: {identity: [location.secretsManager.secretARN]}
      spec.enterprisePolicies: {identity: [location.s3.bucket, location.s3.prefix]}
      spec.networkConfiguration.vpcConfig: {type: vpcConfig}

  BrowserProfile: {}

  CodeInterpreter:
    fields:
      spec.certificates: {identity: [location.secretsManager.secretARN]}
      spec.networkConfiguration.vpcConfig: {type: vpcConfig}

  Gateway:
    fields:
      spec.authorizerConfiguration: {type: authorizer, dependsOn: [authorizerType]}
      # A gateway has one interceptor at each point, and one function can serve both.
      spec.interceptorConfigurations: {identity: [interceptionPoints], disjoint: interceptionPoints}
      spec.interceptorConfigurations[*].interceptionPoints: {identity: content}
      # AWS's model marks prompts sensitive.
      spec.protocolConfiguration.mcp.instructions: {sensitive: true}
      spec.protocolConfiguration.mcp.supportedVersions: {identity: content}

  GatewayTarget:
    fields:
      spec.credentialProviderConfigurations: {single: true}
      spec.credentialProviderConfigurations[*]: {pivot: credentialProviderType}
      spec.credentialProviderConfigurations[*].credentialProvider: {oneOf: true}
      spec.credentialProviderConfigurations[*].credentialProvider.oauthCredentialProvider: {type: oauth}
      spec.metadataConfiguration.allowedQueryParameters: {identity: content}
      spec.metadataConfiguration.allowedRequestHeaders: {identity: content}
      spec.metadataConfiguration.allowedResponseHeaders: {identity: content}
      spec.privateEndpoint: {oneOf: true}
      spec.privateEndpoint.managedVPCResource.securityGroupIDs: {identity: content, dependsOn: [vpcIdentifier]}
      spec.privateEndpoint.managedVPCResource.subnetIDs: {identity: content, dependsOn: [vpcIdentifier]}
      spec.targetConfiguration.mcp: {oneOf: true}
      spec.targetConfiguration.mcp.apiGateway.apiGatewayToolConfiguration.toolFilters: {identity: [filterPath]}
      spec.targetConfiguration.mcp.apiGateway.apiGatewayToolConfiguration.toolFilters[*].methods: {identity: content}
      spec.targetConfiguration.mcp.apiGateway.apiGatewayToolConfiguration.toolOverrides: {identity: [path, method], unique: [name]}
      spec.targetConfiguration.mcp.lambda.toolSchema: {oneOf: true}
      spec.targetConfiguration.mcp.lambda.toolSchema.inlinePayload: {identity: [name]}
      spec.targetConfiguration.mcp.lambda.toolSchema.inlinePayload[*].inputSchema: {type: toolSchema}
      spec.targetConfiguration.mcp.lambda.toolSchema.inlinePayload[*].outputSchema: {type: toolSchema}
      spec.targetConfiguration.mcp.openAPISchema: {oneOf: true}
      # AWS's model marks inline schemas sensitive.
      spec.targetConfiguration.mcp.openAPISchema.inlinePayload: {sensitive: true}
      # Others can add components and operations, but a blend of two of them need not be valid OpenAPI.
      spec.targetConfiguration.mcp.openAPISchema.inlinePayload.@json.components[*][*]: {whole: true}
      spec.targetConfiguration.mcp.openAPISchema.inlinePayload.@json.paths[*][*]: {whole: true}
      spec.targetConfiguration.mcp.openAPISchema.inlinePayload.@json.security: {whole: true}
      spec.targetConfiguration.mcp.openAPISchema.inlinePayload.@json.servers: {whole: true}
      spec.targetConfiguration.mcp.smithyModel: {oneOf: true}
      # A model's shapes refer to each other, so it is valid only as a whole.
      spec.targetConfiguration.mcp.smithyModel.inlinePayload: {sensitive: true, whole: true}

  Harness:
    costly: true
    fields:
      spec.allowedTools: {identity: content}
      spec.authorizerConfiguration: {type: authorizer}
      spec.environment.agentCoreRuntimeEnvironment.filesystemConfigurations: {identity: [sessionStorage.mountPath]}
      spec.environment.agentCoreRuntimeEnvironment.networkConfiguration.networkModeConfig: {type: vpcConfig}
      # Environment variables often hold credentials.
      spec.environmentVariables: {sensitive: true}
      spec.memory: {oneOf: true}
      spec.memory.disabled: {choice: true}
      spec.memory.managedMemoryConfiguration.arn: {filled: true}
      spec.memory.managedMemoryConfiguration.strategies: {identity: content}
      spec.model: {oneOf: true}
      # A URL can have a key in it.
      spec.model.liteLlmModelConfig.apiBase: {sensitive: true}
      spec.skills: {identity: [git.url, git.path, path, s3.uri]}
      spec.skills[*]: {oneOf: true}
      spec.skills[*].awsSkills.paths: {identity: content}
      # The blocks make one prompt. Known by content, a block that someone edited would be sent next to the declared one.
      spec.systemPrompt: {whole: true}
      # AWS's model marks prompts sensitive.
      spec.systemPrompt[*].text: {sensitive: true}
      spec.tools: {identity: [name]}
      spec.tools[*]: {pivot: type}
      spec.tools[*].config: {oneOf: true}
      spec.tools[*].config.agentCoreGateway.outboundAuth: {oneOf: true}
      spec.tools[*].config.agentCoreGateway.outboundAuth.awsIAM: {choice: true}
      spec.tools[*].config.agentCoreGateway.outboundAuth.none: {choice: true}
      spec.tools[*].config.agentCoreGateway.outboundAuth.oauth: {type: oauth}
      # A URL can have a key in it.
      spec.tools[*].config.remoteMcp.url: {sensitive: true}
      spec.tools[*].name: {madeUp: true}
      spec.truncation: {pivot: strategy}
      spec.truncation.config: {oneOf: true}

  HarnessEndpoint: {}

  Memory:
    fields:
      # The controller pairs strategies by name.
      spec.memoryStrategies: {identity: [customMemoryStrategy.name, episodicMemoryStrategy.name, semanticMemoryStrategy.name, summaryMemoryStrategy.name, userPreferenceMemoryStrategy.name]}
      spec.memoryStrategies[*]: {oneOf: true}
      spec.memoryStrategies[*].customMemoryStrategy: {type: namespaced}
      spec.memoryStrategies[*].customMemoryStrategy.configuration: {oneOf: true}
      spec.memoryStrategies[*].customMemoryStrategy.configuration.episodicOverride: {type: promptOverride}
      spec.memoryStrategies[*].customMemoryStrategy.configuration.selfManagedConfiguration.triggerConditions:
        {identity: content, custom: byMembers}
      spec.memoryStrategies[*].customMemoryStrategy.configuration.selfManagedConfiguration.triggerConditions[*]: {oneOf: true}
      spec.memoryStrategies[*].customMemoryStrategy.configuration.semanticOverride: {type: promptOverride}
      spec.memoryStrategies[*].customMemoryStrategy.configuration.summaryOverride: {type: promptOverride}
      spec.memoryStrategies[*].customMemoryStrategy.configuration.userPreferenceOverride: {type: promptOverride}
      spec.memoryStrategies[*].episodicMemoryStrategy: {type: namespaced}
      spec.memoryStrategies[*].episodicMemoryStrategy.reflectionConfiguration: {type: namespaced}
      spec.memoryStrategies[*].semanticMemoryStrategy: {type: namespaced}
      spec.memoryStrategies[*].summaryMemoryStrategy: {type: namespaced}
      spec.memoryStrategies[*].userPreferenceMemoryStrategy: {type: namespaced}
      spec.streamDeliveryResources.resources: {single: true}
      spec.streamDeliveryResources.resources[*].kinesis.contentConfigurations: {single: true}

  Policy: {}

  PolicyEngine: {}

  WorkloadIdentity:
    fields:
      spec.allowedResourceOauth2ReturnURLs: {identity: content}
