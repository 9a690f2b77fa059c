kinds:
  BackupPlan:
    # Each Update adds a version of the plan.
    costly: true
    fields:
      spec.advancedBackupSettings: {identity: [resourceType]}
      spec.rules: {identity: [ruleName]}
      spec.rules[*].copyActions: {identity: [destinationBackupVaultARN]}
      spec.rules[*].indexActions: {single: true}
      spec.rules[*].indexActions[*].resourceTypes: {identity: content}
      spec.rules[*].scanActions: {identity: [malwareScanner]}
      spec.scanSettings: {identity: [malwareScanner]}
      spec.scanSettings[*].resourceTypes: {identity: content}

  BackupSelection:
    fields:
      spec.conditions.stringEquals: {identity: content}
      spec.conditions.stringLike: {identity: content}
      spec.conditions.stringNotEquals: {identity: content}
      spec.conditions.stringNotLike: {identity: content}
      spec.listOfTags: {identity: content}
      spec.notResources: {identity: content}
      spec.resources: {identity: content}

  BackupVault: {}
