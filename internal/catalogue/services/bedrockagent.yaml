Agent:
  fields:
    # AWS's model marks prompts sensitive.
    spec.instruction: {sensitive: true}
    spec.promptOverrideConfiguration.promptConfigurations[*].basePromptTemplate: {sensitive: true}
