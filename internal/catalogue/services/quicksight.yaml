types:
  aggregationFunction:
    .: {oneOf: true}
  columnSource:
    columnIDMappings: {identity: [sourceColumnID]}
  dataSetParameter:
    # A parameter may be declared to take one value only.
    defaultValues.staticValues: {whole: true}
  dataSourceParameters:
    .: {oneOf: true}
    redshiftParameters.iamParameters.databaseGroups: {identity: content}
  filterCondition:
    .: {exclusive: [[comparisonFilterCondition, rangeFilterCondition]]}
    comparisonFilterCondition.value.staticValue: {sensitive: true}
    rangeFilterCondition.rangeMaximum.staticValue: {sensitive: true}
    rangeFilterCondition.rangeMinimum.staticValue: {sensitive: true}
  inputColumn:
    # Only a decimal has a subtype.
    subType: {dependsOn: [type]}
  joinOperand:
    outputColumnNameOverrides: {identity: [sourceColumnName]}
  parameter:
    # The template may allow one value only. AWS's model marks the values sensitive.
    values: {whole: true, sensitive: true}
  parameters:
    dateTimeParameters: {identity: [name]}
    dateTimeParameters[*]: {type: parameter}
    decimalParameters: {identity: [name]}
    decimalParameters[*]: {type: parameter}
    integerParameters: {identity: [name]}
    integerParameters[*]: {type: parameter}
    stringParameters: {identity: [name]}
    stringParameters[*]: {type: parameter}
  permission:
    actions: {identity: content}
  permissions:
    .: {identity: [principal]}
    "[*]": {type: permission}
  sourceEntity:
    sourceTemplate.dataSetReferences: {identity: [dataSetPlaceholder]}
  # AWS's model marks expressions and filter values sensitive.
  transformStep:
    .: {oneOf: true}
    aggregateStep.aggregations: {identity: [newColumnID], unique: [newColumnName]}
    aggregateStep.aggregations[*].aggregationFunction: {type: aggregationFunction}
    aggregateStep.groupByColumnNames: {identity: content}
    aggregateStep.source: {type: columnSource}
    appendStep.appendedColumns: {identity: [columnName]}
    appendStep.firstSource: {type: columnSource}
    appendStep.secondSource: {type: columnSource}
    castColumnTypesStep.castColumnTypeOperations: {identity: [columnName]}
    castColumnTypesStep.castColumnTypeOperations[*].format: {dependsOn: [newColumnType]}
    castColumnTypesStep.castColumnTypeOperations[*].subType: {dependsOn: [newColumnType]}
    castColumnTypesStep.source: {type: columnSource}
    createColumnsStep.columns: {identity: [columnID], unique: [columnName]}
    createColumnsStep.columns[*].expression: {sensitive: true}
    createColumnsStep.source: {type: columnSource}
    filtersStep.filterOperations: {identity: content}
    filtersStep.filterOperations[*].conditionExpression: {sensitive: true}
    filtersStep.filterOperations[*].dateFilterCondition: {type: filterCondition}
    filtersStep.filterOperations[*].numericFilterCondition: {type: filterCondition}
    filtersStep.filterOperations[*].stringFilterCondition: {exclusive: [[comparisonFilterCondition, listFilterCondition]]}
    filtersStep.filterOperations[*].stringFilterCondition.comparisonFilterCondition.value.staticValue: {sensitive: true}
    filtersStep.filterOperations[*].stringFilterCondition.listFilterCondition.values.staticValues: {identity: content, sensitive: true}
    filtersStep.source: {type: columnSource}
    importTableStep.source: {type: columnSource}
    joinStep.leftOperand: {type: columnSource}
    joinStep.leftOperandProperties: {type: joinOperand}
    joinStep.onClause: {sensitive: true}
    joinStep.rightOperand: {type: columnSource}
    joinStep.rightOperandProperties: {type: joinOperand}
    pivotStep.groupByColumnNames: {identity: content}
    pivotStep.pivotConfiguration.pivotedLabels: {identity: [labelName]}
    pivotStep.source: {type: columnSource}
    pivotStep.valueColumnConfiguration.aggregationFunction: {type: aggregationFunction}
    # The step puts out its columns in this order.
    projectStep.projectedColumns: {identity: content, ordered: true}
    projectStep.source: {type: columnSource}
    renameColumnsStep.renameColumnOperations: {identity: [columnName]}
    renameColumnsStep.source: {type: columnSource}
    unpivotStep.columnsToUnpivot: {identity: [columnName]}
    unpivotStep.source: {type: columnSource}

kinds:
  Analysis:
    fields:
      spec.folderARNs: {single: true}
      spec.parameters: {type: parameters}
      spec.permissions: {type: permissions}
      spec.sourceEntity: {type: sourceEntity}
      spec.tags: {type: tags}

  Dashboard:
    # An Update makes a version, which the controller then publishes.
    costly: true
    fields:
      spec.folderARNs: {single: true}
      spec.linkEntities: {identity: content}
      spec.linkSharingConfiguration.permissions: {type: permissions}
      spec.parameters: {type: parameters}
      spec.permissions: {type: permissions}
      spec.sourceEntity: {type: sourceEntity}
      spec.tags: {type: tags}

  DataSet:
    fields:
      spec.columnGroups: {identity: [geoSpatialColumnGroup.name]}
      # The columns are the levels of a hierarchy.
      spec.columnGroups[*].geoSpatialColumnGroup.columns: {identity: content, ordered: true}
      # Several rules may name the same columns, or the same principals.
      spec.columnLevelPermissionRules: {identity: content}
      spec.columnLevelPermissionRules[*].columnNames: {identity: content}
      spec.columnLevelPermissionRules[*].principals: {identity: content}
      spec.dataPrepConfiguration.sourceTableMap[*]: {exclusive: [[dataSet, physicalTableID]]}
      spec.dataPrepConfiguration.sourceTableMap[*].dataSet.inputColumns: {identity: [name]}
      spec.dataPrepConfiguration.sourceTableMap[*].dataSet.inputColumns[*]: {type: inputColumn}
      spec.dataPrepConfiguration.transformStepMap[*]: {type: transformStep}
      spec.fieldFolders[*].columns: {identity: content}
      spec.folderARNs: {single: true}
      spec.parameters: {identity: [dateTimeDatasetParameter.name, decimalDatasetParameter.name, integerDatasetParameter.name, stringDatasetParameter.name]}
      spec.parameters[*]: {oneOf: true}
      spec.parameters[*].dateTimeDatasetParameter: {type: dataSetParameter}
      spec.parameters[*].decimalDatasetParameter: {type: dataSetParameter}
      spec.parameters[*].integerDatasetParameter: {type: dataSetParameter}
      spec.parameters[*].stringDatasetParameter: {type: dataSetParameter}
      spec.performanceConfiguration.uniqueKeys: {single: true}
      spec.performanceConfiguration.uniqueKeys[*].columnNames: {single: true}
      spec.permissions: {type: permissions}
      spec.physicalTableMap[*]: {oneOf: true}
      spec.physicalTableMap[*].customSQL.columns: {identity: [name]}
      spec.physicalTableMap[*].customSQL.columns[*]: {type: inputColumn}
      # AWS's model marks queries sensitive.
      spec.physicalTableMap[*].customSQL.sqlQuery: {sensitive: true}
      spec.physicalTableMap[*].relationalTable.inputColumns: {identity: [name]}
      spec.physicalTableMap[*].relationalTable.inputColumns[*]: {type: inputColumn}
      # The columns of a delimited file are found by position.
      spec.physicalTableMap[*].s3Source.inputColumns: {identity: [name], ordered: true}
      spec.physicalTableMap[*].s3Source.inputColumns[*]: {type: inputColumn}
      spec.physicalTableMap[*].saaSTable.inputColumns: {identity: [name]}
      spec.physicalTableMap[*].saaSTable.inputColumns[*]: {type: inputColumn}
      spec.physicalTableMap[*].saaSTable.tablePath: {whole: true}
      # The second format allows no namespace.
      spec.semanticModelConfiguration.tableMap[*].rowLevelPermissionConfiguration.rowLevelPermissionDataSet.namespace: {dependsOn: [formatVersion]}
      # These are alternatives. Within one, all tags must match, so one more tag makes it another rule.
      spec.semanticModelConfiguration.tableMap[*].rowLevelPermissionConfiguration.tagConfiguration.tagRuleConfigurations: {identity: content}
      spec.semanticModelConfiguration.tableMap[*].rowLevelPermissionConfiguration.tagConfiguration.tagRuleConfigurations[*]: {whole: true}
      spec.semanticModelConfiguration.tableMap[*].rowLevelPermissionConfiguration.tagConfiguration.tagRules: {identity: [tagKey]}
      spec.semanticModelConfiguration.tableMap[*].rowLevelPermissionConfiguration.tagConfiguration.tagRules[*].matchAllValue: {sensitive: true}
      spec.tags: {type: tags}

  DataSource:
    fields:
      # A proxy's credentials are for another server, so they are not in the group.
      spec.credentials: {exclusive: [[copySourceARN, credentialPair, keyPairCredentials, secretARN]]}
      spec.credentials.credentialPair.alternateDataSourceParameters: {identity: content}
      spec.credentials.credentialPair.alternateDataSourceParameters[*]: {type: dataSourceParameters}
      # Sent with every Update, but AWS requires each beside its user name.
      spec.credentials.credentialPair.password: {withheld: false}
      spec.credentials.keyPairCredentials.privateKey: {withheld: false}
      spec.credentials.webProxyCredentials.webProxyPassword: {withheld: false}
      # The private key is always sent, and is of no use without its passphrase.
      spec.credentials.keyPairCredentials.privateKeyPassphrase: {withheld: false}
      spec.folderARNs: {single: true}
      spec.parameters: {type: dataSourceParameters}
      spec.permissions: {type: permissions}
      spec.tags: {type: tags}
