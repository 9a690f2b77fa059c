AgentRuntime:
  fields:
    # Environment variables often hold credentials.
    spec.environmentVariables: {sensitive: true}

APIKeyCredentialProvider:
  fields:
    # The key is all that the update request changes, so the request needs it.
    spec.apiKey: {withheld: false}

Gateway:
  fields:
    # AWS's model marks prompts sensitive.
    spec.protocolConfiguration.mcp.instructions: {sensitive: true}

GatewayTarget:
  fields:
    # Extra OAuth parameters can hold credentials.
    spec.credentialProviderConfigurations[*].credentialProvider.oauthCredentialProvider.customParameters: {sensitive: true}
    # AWS's model marks inline schemas sensitive.
    spec.targetConfiguration.mcp.openAPISchema.inlinePayload: {sensitive: true}
    spec.targetConfiguration.mcp.smithyModel.inlinePayload: {sensitive: true}
    spec.targetConfiguration.mcp.lambda.toolSchema.inlinePayload[*].inputSchema: {sensitive: true}
    spec.targetConfiguration.mcp.lambda.toolSchema.inlinePayload[*].outputSchema: {sensitive: true}

Harness:
  fields:
    # Environment variables often hold credentials.
    spec.environmentVariables: {sensitive: true}
    # A URL can have a key in it.
    spec.model.liteLlmModelConfig.apiBase: {sensitive: true}
    spec.tools[*].config.remoteMcp.url: {sensitive: true}
    # AWS's model marks prompts sensitive.
    spec.systemPrompt[*].text: {sensitive: true}
    # Extra OAuth parameters can hold credentials.
    spec.tools[*].config.agentCoreGateway.outboundAuth.oauth.customParameters: {sensitive: true}

Memory:
  fields:
    # AWS's model marks prompts sensitive.
    spec.memoryStrategies[*].customMemoryStrategy.configuration.episodicOverride.consolidation.appendToPrompt: {sensitive: true}
    spec.memoryStrategies[*].customMemoryStrategy.configuration.episodicOverride.extraction.appendToPrompt: {sensitive: true}
    spec.memoryStrategies[*].customMemoryStrategy.configuration.episodicOverride.reflection.appendToPrompt: {sensitive: true}
    spec.memoryStrategies[*].customMemoryStrategy.configuration.semanticOverride.consolidation.appendToPrompt: {sensitive: true}
    spec.memoryStrategies[*].customMemoryStrategy.configuration.semanticOverride.extraction.appendToPrompt: {sensitive: true}
    spec.memoryStrategies[*].customMemoryStrategy.configuration.summaryOverride.consolidation.appendToPrompt: {sensitive: true}
    spec.memoryStrategies[*].customMemoryStrategy.configuration.userPreferenceOverride.consolidation.appendToPrompt: {sensitive: true}
    spec.memoryStrategies[*].customMemoryStrategy.configuration.userPreferenceOverride.extraction.appendToPrompt: {sensitive: true}
