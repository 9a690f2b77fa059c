Analysis:
  fields:
    # AWS's model marks the values of parameters sensitive.
    spec.parameters.dateTimeParameters[*].values: {sensitive: true}
    spec.parameters.decimalParameters[*].values: {sensitive: true}
    spec.parameters.integerParameters[*].values: {sensitive: true}
    spec.parameters.stringParameters[*].values: {sensitive: true}

Dashboard:
  fields:
    # AWS's model marks the values of parameters sensitive.
    spec.parameters.dateTimeParameters[*].values: {sensitive: true}
    spec.parameters.decimalParameters[*].values: {sensitive: true}
    spec.parameters.integerParameters[*].values: {sensitive: true}
    spec.parameters.stringParameters[*].values: {sensitive: true}

DataSet:
  fields:
    # AWS's model marks queries and expressions sensitive.
    spec.dataPrepConfiguration.transformStepMap[*].createColumnsStep.columns[*].expression: {sensitive: true}
    spec.dataPrepConfiguration.transformStepMap[*].filtersStep.filterOperations[*].conditionExpression: {sensitive: true}
    spec.dataPrepConfiguration.transformStepMap[*].joinStep.onClause: {sensitive: true}
    spec.physicalTableMap[*].customSQL.sqlQuery: {sensitive: true}
    # AWS's model marks filter values sensitive.
    spec.dataPrepConfiguration.transformStepMap[*].filtersStep.filterOperations[*].dateFilterCondition.comparisonFilterCondition.value.staticValue: {sensitive: true}
    spec.dataPrepConfiguration.transformStepMap[*].filtersStep.filterOperations[*].dateFilterCondition.rangeFilterCondition.rangeMaximum.staticValue: {sensitive: true}
    spec.dataPrepConfiguration.transformStepMap[*].filtersStep.filterOperations[*].dateFilterCondition.rangeFilterCondition.rangeMinimum.staticValue: {sensitive: true}
    spec.dataPrepConfiguration.transformStepMap[*].filtersStep.filterOperations[*].numericFilterCondition.comparisonFilterCondition.value.staticValue: {sensitive: true}
    spec.dataPrepConfiguration.transformStepMap[*].filtersStep.filterOperations[*].numericFilterCondition.rangeFilterCondition.rangeMaximum.staticValue: {sensitive: true}
    spec.dataPrepConfiguration.transformStepMap[*].filtersStep.filterOperations[*].numericFilterCondition.rangeFilterCondition.rangeMinimum.staticValue: {sensitive: true}
    spec.dataPrepConfiguration.transformStepMap[*].filtersStep.filterOperations[*].stringFilterCondition.comparisonFilterCondition.value.staticValue: {sensitive: true}
    spec.dataPrepConfiguration.transformStepMap[*].filtersStep.filterOperations[*].stringFilterCondition.listFilterCondition.values.staticValues: {sensitive: true}
    spec.semanticModelConfiguration.tableMap[*].rowLevelPermissionConfiguration.tagConfiguration.tagRules[*].matchAllValue: {sensitive: true}

DataSource:
  fields:
    # Sent with every Update, but AWS requires each beside its user name.
    spec.credentials.credentialPair.password: {withheld: false}
    spec.credentials.keyPairCredentials.privateKey: {withheld: false}
    spec.credentials.webProxyCredentials.webProxyPassword: {withheld: false}
    # The private key is always sent, and is of no use without its passphrase.
    spec.credentials.keyPairCredentials.privateKeyPassphrase: {withheld: false}
