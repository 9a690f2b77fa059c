kinds:
  Agent:
    fields:
      spec.customOrchestration: {dependsOn: [orchestrationType]}
      spec.guardrailConfiguration.guardrailVersion: {dependsOn: [guardrailIdentifier]}
      # AWS's model marks prompts sensitive.
      spec.instruction: {sensitive: true}
      spec.memoryConfiguration.enabledMemoryTypes: {single: true}
      # Steps in DEFAULT mode are not marked implicit: that would send them, with settings that AWS refuses in that mode.
      spec.promptOverrideConfiguration.promptConfigurations: {identity: [promptType]}
      spec.promptOverrideConfiguration.promptConfigurations[*]: {pivot: promptCreationMode}
      # A template can be a JSON object, and a blend of two is another prompt.
      spec.promptOverrideConfiguration.promptConfigurations[*].basePromptTemplate: {sensitive: true, whole: true}
      spec.promptOverrideConfiguration.promptConfigurations[*].inferenceConfiguration.stopSequences: {identity: content}
