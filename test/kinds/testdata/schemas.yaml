# Stand-ins for the CRDs of the kinds in the cases, with only the fields in question.
# A list holds the schema of its elements, and a map has the one key "*".
bedrockagent/Agent:
  description: string
  promptOverrideConfiguration: {promptConfigurations: [{promptType: string, promptCreationMode: string, promptState: string}]}
cloudfront/Distribution:
  distributionConfig:
    viewerCertificate: {acmCertificateARN: string, cloudFrontDefaultCertificate: boolean}
    cacheBehaviors:
      items:
        - pathPattern: string
          cachePolicyID: string
          compress: boolean
          lambdaFunctionAssociations: {items: [{eventType: string, lambdaFunctionARN: string}]}
dynamodb/Table:
  billingMode: string
  provisionedThroughput: &capacity {readCapacityUnits: integer, writeCapacityUnits: integer}
  attributeDefinitions: [{attributeName: string}]
  globalSecondaryIndexes:
    - indexName: string
      keySchema: [{attributeName: string}]
      provisionedThroughput: *capacity
      onDemandThroughput: {maxReadRequestUnits: integer}
  tableReplicas: [{regionName: string, tableClassOverride: string}]
ecr/Repository:
  lifecyclePolicy: string
ecs/Service:
  desiredCount: integer
ecs/TaskDefinition:
  containerDefinitions:
    - name: string
      command: [string]
      environment: [{name: string, value: string}]
      environmentFiles: [{type: string, value: string}]
      portMappings: [{containerPort: integer, protocol: string, name: string}]
efs/FileSystem:
  lifecyclePolicies: [{transitionToArchive: string, transitionToIA: string}]
eks/Cluster:
  logging: {clusterLogging: [{enabled: boolean, types: [string]}]}
  resourcesVPCConfig: {publicAccessCIDRs: [string]}
eks/Nodegroup:
  version: string
  releaseVersion: string
  taints: [{key: string, value: string, effect: string}]
  updateConfig: {maxUnavailable: integer, maxUnavailablePercentage: integer}
lambda/Alias:
  permissions: [{statementID: string, sourceARN: string}]
lambda/Function:
  architectures: [string]
  description: string
  environment: {variables: {"*": string}}
  layers: [string]
networkfirewall/RuleGroup:
  description: string
  rules: string
  ruleGroup: {rulesSource: {rulesString: string}}
opensearchservice/Domain:
  advancedOptions: {"*": string}
  ebsOptions: {volumeType: string, volumeSize: integer, iops: integer, throughput: integer}
rds/DBInstance:
  allocatedStorage: integer
  dbInstanceClass: string
  masterUserPassword: &secret {name: string, namespace: string, key: string}
route53/HostedZone:
  tags: [{key: string, value: string}]
  vpc: &vpc {vpcID: string, vpcRegion: string}
  vpcs: [*vpc]
route53/RecordSet:
  aliasTarget: {dnsName: string, hostedZoneID: string}
  recordType: string
  resourceRecords: [{value: string}]
  ttl: integer
secretsmanager/Secret:
  description: string
  secretString: *secret
sns/Subscription:
  filterPolicy: string
sns/Topic:
  policy: string
ssm/Parameter:
  type: string
  value: string
wafv2/WebACL:
  description: string
  defaultAction: {allow: {customRequestHandling: {}}, block: {customResponse: {}}}
  rules:
    - name: string
      priority: integer
      overrideAction: {count: {customRequestHandling: {}}, none: {"*": string}}
      statement: {andStatement: string, orStatement: string}
  tokenDomains: [string]
