types:
  # Only the two modes with exclusions take filters, and a filter means the opposite in each.
  exclusionFilters:
    .: {identity: [filter, filterType], dependsOn: [spec.imageTagMutability]}
  lifecyclePolicy:
    # ECR goes by a rule's priority, wherever it stands.
    rules: {identity: [rulePriority]}
    rules[*].action: {pivot: type}
    rules[*].selection: {exclusive: [[tagPatternList, tagPrefixList]]}
    rules[*].selection.countUnit: {dependsOn: [countType]}
    rules[*].selection.storageClass: {dependsOn: [countType]}
    rules[*].selection.tagPatternList: {identity: content, dependsOn: [tagStatus]}
    rules[*].selection.tagPrefixList: {identity: content, dependsOn: [tagStatus]}

kinds:
  PullThroughCacheRule: {}

  Repository:
    fields:
      spec.encryptionConfiguration.kmsKey: {dependsOn: [encryptionType]}
      spec.imageTagMutabilityExclusionFilters: {type: exclusionFilters}
      spec.lifecyclePolicy.@json: {type: lifecyclePolicy}
      spec.tags: {type: tags}

  RepositoryCreationTemplate:
    fields:
      spec.appliedFor: {identity: content}
      spec.encryptionConfiguration.kmsKey: {dependsOn: [encryptionType]}
      spec.imageTagMutabilityExclusionFilters: {type: exclusionFilters}
      spec.lifecyclePolicy.@json: {type: lifecyclePolicy}
      spec.resourceTags: {type: tags}
