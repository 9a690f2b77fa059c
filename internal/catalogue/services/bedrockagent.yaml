kinds:
  Agent:
    fields:
      spec.customOrchestration: {dependsOn: [orchestrationType]}
      spec.guardrailConfiguration.guardrailVersion: {dependsOn: [guardrailIdentifier]}
      # AWS's model marks prompts sensitive.
      spec.instruction: {sensitive: true}
      spec.memoryConfiguration.enabledMemoryTypes: {single: true}
      spec.promptOverrideConfiguration.promptConfigurations: {identity: [promptType]}
      # A read gives each step that is not overridden with settings that AWS refuses in that mode.
      spec.promptOverrideConfiguration.promptConfigurations[*]: {absentWhen: {promptCreationMode: DEFAULT}}
      # A template can be a JSON object, and a blend of two is another prompt.
      spec.promptOverrideConfiguration.promptConfigurations[*].basePromptTemplate: {sensitive: true, whole: true}
      spec.promptOverrideConfiguration.promptConfigurations[*].inferenceConfiguration.stopSequences: {identity: content}
