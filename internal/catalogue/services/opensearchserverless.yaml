kinds:
  Collection:
    fields:
      spec.tags: {type: tags}

  SecurityPolicy:
    fields:
      # These rows fit an encryption policy. A network policy is a JSON array, and no object.
      spec.policy.@json.KmsARN: {dependsOn: [AWSOwnedKey]}
      # A rule holds nothing but the patterns for one type of resource.
      spec.policy.@json.Rules: {identity: [ResourceType]}
      spec.policy.@json.Rules[*].Resource: {identity: content}
