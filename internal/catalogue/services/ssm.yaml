types:
  patchFilters:
    .: {identity: [key]}
    "[*].values": {identity: content}

kinds:
  Document:
    # Each Update adds a version.
    costly: true
    fields:
      spec.attachments: {identity: [name]}
      # The key says what kind of location the value is.
      spec.attachments[*].values: {single: true, dependsOn: [key]}
      spec.content.@json.mainSteps: {identity: [name], ordered: true}
      spec.content.@json.mainSteps[*]: {pivot: action}
      # The first choice that matches is taken.
      spec.content.@json.mainSteps[*].inputs.Choices: {identity: content, ordered: true}
      # The lines of a script, and an operator's operands, stand by position.
      spec.content.@json.mainSteps[*].inputs.Parameters.commands: {whole: true}
      spec.content.@json.mainSteps[*].inputs.runCommand: {whole: true}
      spec.content.@json.mainSteps[*].outputs: {identity: [Name]}
      spec.content.@json.mainSteps[*].precondition: {whole: true}
      spec.content.@json.parameters[*].default: {whole: true}
      spec.content.@json.runtimeConfig[*].properties: {whole: true}
      spec.requires: {identity: [name]}
      spec.requires[*].versionName: {dependsOn: [version]}
      spec.tags: {type: tags}
      # No two versions can have one name.
      spec.versionName: {dependsOn: [content]}

  Parameter:
    # Each Update adds a version, and SSM keeps only the last 100.
    costly: true
    fields:
      spec.tags: {type: tags}
      # A SecureString is declared in plain text.
      spec.value: {sensitive: true}

  PatchBaseline:
    fields:
      spec.approvalRules.patchRules: {identity: content}
      spec.approvalRules.patchRules[*]: {exclusive: [[approveAfterDays, approveUntilDate]]}
      spec.approvalRules.patchRules[*].patchFilterGroup.patchFilters: {type: patchFilters}
      spec.approvedPatches: {identity: content}
      spec.globalFilters.patchFilters: {type: patchFilters}
      spec.rejectedPatches: {identity: content}
      spec.sources: {identity: [name]}
      # A repository's configuration can hold its password.
      spec.sources[*].configuration: {sensitive: true}
      spec.sources[*].products: {identity: content}
      spec.tags: {type: tags}

  ResourceDataSync:
    fields:
      spec: {exclusive: [[s3Destination, syncSource]]}
      spec.syncSource.awsOrganizationsSource: {dependsOn: [sourceType]}
      spec.syncSource.awsOrganizationsSource.organizationalUnits:
        {identity: [organizationalUnitID], dependsOn: [organizationSourceType]}
      spec.syncSource.sourceRegions: {identity: content}
