# A story for each recipe of docs/cookbook.md, in the form that stories.yaml describes. The values are made up.
# A kind without a released manager here has a `schema`, which is that of its stand-in CRD's spec. Such a story may have:
#   inOrder  the order of every list counts
#   refused  what the error says in the step that is `unsynced`

- name: others add things beside yours
  kind: Role
  rules: undeclared(spec.policies)
  steps:
    - declare: {policies: [read, admin]}
    - {outsider: {policies: [read, admin, guard]}, updates: 0}
    - {declare: {policies: [read]}, aws: {policies: [read, guard]}, updates: 1}
    - {outsider: {policies: [guard, admin]}, aws: {policies: [read, guard, admin]}, updates: 1}

- name: someone else changes a value that you also set
  kind: Role
  rules: onchange(spec.maxSessionDuration)
  steps:
    - declare: {maxSessionDuration: 3600}
    - {outsider: {maxSessionDuration: 7200}, updates: 0}
    - {declare: {maxSessionDuration: 5400}, aws: {maxSessionDuration: 5400}, updates: 1}
    - {outsider: {maxSessionDuration: 7200}, updates: 0}

- name: AWS returns something other than it was sent
  kind: Rule
  rules: learn(spec.actions)
  keeps:
    - field: actions
      sent: &sticky [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: blue}], targetGroupStickinessConfig: {enabled: true}}}]
      reads: [{type: forward, targetGroupARN: blue, forwardConfig: {targetGroups: [{targetGroupARN: blue, weight: 1}], targetGroupStickinessConfig: {enabled: true}}}]
    - field: actions
      sent: &plain [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: blue}]}}]
      reads: &filled [{type: forward, targetGroupARN: blue, forwardConfig: {targetGroups: [{targetGroupARN: blue, weight: 1}], targetGroupStickinessConfig: {enabled: false}}}]
  steps:
    - {declare: {actions: *sticky}, updates: 2}
    - {declare: {actions: *plain}, aws: {actions: *filled}, updates: 3}
    - {outsider: {actions: [{type: forward, targetGroupARN: green}]}, aws: {actions: *filled}, updates: 3}

- name: handing an element over
  kind: Role
  rules: undeclared(spec.policies)
  steps:
    - declare: {policies: [read, "arn:aws:iam::111122223333:policy/audit"]}
    - declare: {policies: [read]}
      rules: |
        undeclared(spec.policies)
        spec.policies["arn:*:policy/audit"]
      updates: 0
    - {rules: undeclared(spec.policies), updates: 0}
    - {declare: {policies: [write]}, aws: {policies: [write, "arn:aws:iam::111122223333:policy/audit"]}}

- name: a security group is shared with anyone
  kind: SecurityGroup
  rules: undeclared(spec.ingressRules)
  steps:
    - declare: {ingressRules: [&open {ipProtocol: tcp, fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 0.0.0.0/0}]}]}
    - outsider: {ingressRules: [*open, &balancer {ipProtocol: tcp, fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 10.9.0.0/16, description: lb-shared}]}]}
      updates: 0
    - declare: {ingressRules: [&narrow {ipProtocol: tcp, fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 10.0.0.0/8}]}]}
      aws: {ingressRules: [*narrow, *balancer]}

- name: a security group is shared with one tool
  kind: SecurityGroup
  rules: spec.ingressRules[*].ipRanges[description=lb-*]
  steps:
    - declare: {ingressRules: [*narrow]}
    - {outsider: {ingressRules: [*narrow, *balancer, *open]}, aws: {ingressRules: [*narrow, *balancer]}}

- name: others add routes
  kind: RouteTable
  rules: undeclared(spec.routes)
  steps:
    - declare: {routes: [&out {destinationCIDRBlock: 0.0.0.0/0, natGatewayID: nat-a}, &peer {destinationCIDRBlock: 10.1.0.0/16, transitGatewayID: tgw-a}]}
    - outsider: {routes: [&failedOver {destinationCIDRBlock: 0.0.0.0/0, gatewayID: igw-b}, *peer, &theirRoute {destinationCIDRBlock: 10.9.0.0/16, gatewayID: vgw-a}]}
      aws: {routes: [*out, *peer, *theirRoute]}
    - {declare: {routes: [*out]}, aws: {routes: [*out, *theirRoute]}}

- name: a failover tool moves a route
  kind: RouteTable
  rules: onchange(spec.routes)
  steps:
    - declare: {routes: [*out, *peer]}
    - {outsider: {routes: [*failedOver, *peer]}, updates: 0}
    - {declare: {routes: [*out]}, aws: {routes: [*failedOver]}}
    - {declare: {routes: [&moved {destinationCIDRBlock: 0.0.0.0/0, natGatewayID: nat-c}]}, aws: {routes: [*moved]}}

- name: a queue's policy is shared
  kind: Queue
  rules: undeclared(spec.policy)
  steps: &sharedPolicy
    - declare: {policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"app"},"Action":"*","Resource":"*"}]}'}
    - outsider: {policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"app"},"Action":"*","Resource":"*"},{"Effect":"Allow","Principal":{"AWS":"audit"},"Action":"*","Resource":"*"}]}'}
      updates: 0
    - declare: {policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"job"},"Action":"*","Resource":"*"}]}'}
      aws: {policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"job"},"Action":"*","Resource":"*"},{"Effect":"Allow","Principal":{"AWS":"audit"},"Action":"*","Resource":"*"}]}'}

- name: a key's policy is shared
  kind: Key
  rules: undeclared(spec.policy)
  steps: *sharedPolicy

- name: a service adds statements to a bucket's policy
  kind: Bucket
  rules: spec.policy.@json.Statement[Sid=AWSLogDelivery*]
  steps:
    - declare: {policy: '{"Version":"2012-10-17","Statement":[{"Sid":"Own","Effect":"Deny","Action":"s3:DeleteBucket"}]}'}
    - outsider: {policy: '{"Version":"2012-10-17","Statement":[{"Sid":"Stray","Effect":"Allow","Action":"s3:*"},{"Sid":"AWSLogDeliveryWrite","Effect":"Allow","Action":"s3:PutObject"}]}'}
      aws: {policy: '{"Version":"2012-10-17","Statement":[{"Sid":"Own","Effect":"Deny","Action":"s3:DeleteBucket"},{"Sid":"AWSLogDeliveryWrite","Effect":"Allow","Action":"s3:PutObject"}]}'}

- name: tags with known keys
  kind: Role
  rules: tag(org:*)
  steps:
    - declare: {tags: [&team {key: team, value: a}]}
    - {outsider: {tags: [*team, &owner {key: "org:owner", value: b}, &stray {key: stray, value: c}]}, aws: {tags: [*team, *owner]}}

- name: tags with any keys
  kind: Role
  rules: undeclared(spec.tags)
  steps:
    - declare: {tags: [*team]}
    - {outsider: {tags: [*team, *owner, *stray]}, updates: 0}
    - {declare: {tags: null}, aws: {tags: [*owner, *stray]}}

- name: the size of a node group
  kind: Nodegroup
  schema: {scalingConfig: {type: object, properties: {minSize: &integer {type: integer}, maxSize: *integer, desiredSize: *integer}}}
  rules: onchange(spec.scalingConfig.desiredSize)
  steps:
    - declare: {scalingConfig: {minSize: 1, maxSize: 10, desiredSize: 2}}
    - {outsider: {scalingConfig: {minSize: 1, maxSize: 10, desiredSize: 8}}, updates: 0}
    - {declare: {scalingConfig: {minSize: 1, maxSize: 6, desiredSize: 2}}, aws: {scalingConfig: {minSize: 1, maxSize: 6, desiredSize: 6}}}
    - {declare: {scalingConfig: {minSize: 1, maxSize: 6, desiredSize: 3}}, aws: {scalingConfig: {minSize: 1, maxSize: 6, desiredSize: 3}}}

- name: the size of an Auto Scaling group
  kind: AutoScalingGroup
  schema: {minSize: *integer, maxSize: *integer, desiredCapacity: *integer}
  rules: onchange(spec.desiredCapacity)
  steps:
    - declare: {minSize: 1, maxSize: 10, desiredCapacity: 6}
    - {outsider: {desiredCapacity: 2}, updates: 0}
    - {declare: {minSize: 4}, aws: {minSize: 4, desiredCapacity: 4}}
    - {declare: {desiredCapacity: 9}, aws: {desiredCapacity: 9}}

- name: an instance's engine version
  kind: DBInstance
  schema: &database {engineVersion: {type: string}, autoMinorVersionUpgrade: {type: boolean}, allocatedStorage: *integer}
  rules: onchange(spec.engineVersion)
  steps:
    - declare: {engineVersion: "16.3", allocatedStorage: 20}
    - {outsider: {engineVersion: "16.4"}, updates: 0}
    - {declare: {allocatedStorage: 40}, aws: {engineVersion: "16.4", allocatedStorage: 40}}
    - {declare: {engineVersion: "17.2"}, aws: {engineVersion: "17.2"}}
    - {declare: {engineVersion: "17.4", autoMinorVersionUpgrade: false}, aws: {engineVersion: "17.4", autoMinorVersionUpgrade: false}}

- name: a cluster's engine version
  kind: DBCluster
  schema: *database
  rules: onchange(spec.engineVersion)
  steps:
    - declare: {engineVersion: "16.3", autoMinorVersionUpgrade: true}
    - {outsider: {engineVersion: "16.4"}, updates: 0}
    - {declare: {engineVersion: "16.6", autoMinorVersionUpgrade: false}, aws: {engineVersion: "16.6", autoMinorVersionUpgrade: false}}
    - {declare: {autoMinorVersionUpgrade: true}, aws: {engineVersion: "16.6", autoMinorVersionUpgrade: true}}

- name: another controller registers targets
  kind: TargetGroup
  rules: undeclared(spec.targets)
  steps:
    - declare: {targets: [&first {id: 10.1.0.1, port: 80}, &second {id: 10.1.0.2, port: 80}]}
    - {outsider: {targets: [*first, *second, &pod {id: 10.9.0.1, port: 8080}]}, updates: 0}
    - {declare: {targets: [*first]}, aws: {targets: [*first, *pod]}}

- name: a deploy tool shifts weights
  kind: Listener
  rules: onchange(spec.defaultActions[*].forwardConfig.targetGroups[*].weight)
  steps:
    - declare: {defaultActions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: blue, weight: 100}, {targetGroupARN: green, weight: 0}]}}]}
    - outsider: {defaultActions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: blue, weight: 60}, {targetGroupARN: green, weight: 40}]}}]}
      updates: 0
    - declare: {defaultActions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: blue, weight: 10}, {targetGroupARN: green, weight: 0}]}}]}
      aws: {defaultActions: &shifted [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: blue, weight: 10}, {targetGroupARN: green, weight: 40}]}}]}
    - outsider: {defaultActions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: blue, weight: 10}, {targetGroupARN: green, weight: 40}, {targetGroupARN: red, weight: 5}]}}]}
      aws: {defaultActions: *shifted}

- name: auto scaling sets a table's capacity
  kind: Table
  schema: &table
    billingMode: &string {type: string}
    provisionedThroughput: &capacity {type: object, properties: {readCapacityUnits: *integer, writeCapacityUnits: *integer}}
    attributeDefinitions: {type: array, items: {type: object, properties: {attributeName: *string, attributeType: *string}}}
    tableReplicas: {type: array, items: {type: object, properties: {regionName: *string}}}
    globalSecondaryIndexes:
      type: array
      items:
        type: object
        properties:
          indexName: *string
          keySchema: {type: array, items: {type: object, properties: {attributeName: *string, keyType: *string}}}
          provisionedThroughput: *capacity
  rules: |
    onchange(spec.provisionedThroughput)
    onchange(spec.globalSecondaryIndexes[*].provisionedThroughput)
  steps:
    - declare:
        billingMode: PROVISIONED
        provisionedThroughput: &low {readCapacityUnits: 5, writeCapacityUnits: 5}
        globalSecondaryIndexes: &lowIndex [{indexName: byDay, provisionedThroughput: *low}]
    - outsider:
        provisionedThroughput: &high {readCapacityUnits: 80, writeCapacityUnits: 40}
        globalSecondaryIndexes: &highIndex [{indexName: byDay, provisionedThroughput: *high}]
      updates: 0
    - declare: {provisionedThroughput: {readCapacityUnits: 100, writeCapacityUnits: 5}}
      aws: {provisionedThroughput: {readCapacityUnits: 100, writeCapacityUnits: 40}, globalSecondaryIndexes: *highIndex}
    - declare: &onDemand {billingMode: PAY_PER_REQUEST, provisionedThroughput: null, globalSecondaryIndexes: [{indexName: byDay}]}
      aws: *onDemand
    - outsider:
        provisionedThroughput: &none {readCapacityUnits: 0, writeCapacityUnits: 0}
        globalSecondaryIndexes: [{indexName: byDay, provisionedThroughput: *none}]
      updates: 0
    - declare: &provisioned {billingMode: PROVISIONED, provisionedThroughput: *low, globalSecondaryIndexes: *lowIndex}
      aws: *provisioned
    - {outsider: {provisionedThroughput: *high, globalSecondaryIndexes: *highIndex}, updates: 0}
    - {declare: {billingMode: PAY_PER_REQUEST}, aws: {provisionedThroughput: *low, globalSecondaryIndexes: *lowIndex}}

- name: others add indexes and replicas
  kind: Table
  schema: *table
  rules: |
    undeclared(spec.globalSecondaryIndexes)
    undeclared(spec.attributeDefinitions)
    undeclared(spec.tableReplicas)
  steps:
    - declare:
        attributeDefinitions: [&id {attributeName: id, attributeType: S}, &day {attributeName: day, attributeType: S}]
        globalSecondaryIndexes: [&byDay {indexName: byDay, keySchema: [{attributeName: day, keyType: HASH}]}]
        tableReplicas: [&ireland {regionName: eu-west-1}]
    - outsider:
        attributeDefinitions: [*id, *day, &shop {attributeName: shop, attributeType: S}]
        globalSecondaryIndexes: [*byDay, &byShop {indexName: byShop, keySchema: [{attributeName: shop, keyType: HASH}]}]
        tableReplicas: [*ireland, &ohio {regionName: us-east-2}]
      updates: 0
    - declare: {attributeDefinitions: [*id], globalSecondaryIndexes: null, tableReplicas: null}
      aws: {attributeDefinitions: [*id, *shop], globalSecondaryIndexes: [*byShop], tableReplicas: [*ohio]}

- name: a pipeline deploys a function's image
  kind: Function
  schema: &function
    memorySize: *integer
    code: {type: object, properties: {imageURI: *string}}
    layers: &strings {type: array, items: *string}
    environment: {type: object, properties: {variables: &stringMap {type: object, additionalProperties: *string}}}
  rules: onchange(spec.code.imageURI)
  steps:
    - declare: {code: {imageURI: "app:1"}, memorySize: 128}
    - {outsider: {code: {imageURI: "app:2"}}, updates: 0}
    - {declare: {memorySize: 256}, aws: {code: {imageURI: "app:2"}, memorySize: 256}}
    - {declare: {code: {imageURI: "app:3"}}, aws: {code: {imageURI: "app:3"}}}

- name: a monitoring tool adds layers and variables
  kind: Function
  schema: *function
  inOrder: true
  rules: |
    undeclared(spec.layers)
    undeclared(spec.environment)
  steps:
    - declare: {layers: ["layer:base:1", "layer:libs:4"]}
    - {outsider: {layers: ["layer:base:1", "layer:agent:9", "layer:libs:4"]}, updates: 0}
    - {declare: {layers: ["layer:base:2", "layer:libs:4"]}, aws: {layers: ["layer:base:2", "layer:agent:9", "layer:libs:4"]}}
    - {outsider: {layers: ["layer:base:2", "layer:agent:10", "layer:libs:5"]}, aws: {layers: ["layer:base:2", "layer:agent:10", "layer:libs:4"]}}
    # Last, because diff hides the variables in what it would send.
    - {outsider: {environment: {variables: {AGENT_MODE: trace}}}, updates: 0}

- name: a pipeline moves an alias
  kind: Alias
  schema:
    functionVersion: *string
    routingConfig: {type: object, properties: {additionalVersionWeights: {type: object, additionalProperties: {type: number}}}}
    permissions: {type: array, items: {type: object, properties: {statementID: *string, principal: *string}}}
  rules: |
    onchange(spec.functionVersion)
    onchange(spec.routingConfig)
    undeclared(spec.permissions)
  steps:
    - declare: {functionVersion: "1", permissions: [{statementID: own, principal: s3.amazonaws.com}]}
    - outsider:
        functionVersion: "2"
        routingConfig: &canary {additionalVersionWeights: {"3": 0.1}}
        permissions: [{statementID: own, principal: s3.amazonaws.com}, &theirGrant {statementID: theirs, principal: events.amazonaws.com}]
      updates: 0
    - declare: {permissions: [&ownGrant {statementID: own, principal: sns.amazonaws.com}]}
      aws: {functionVersion: "2", routingConfig: *canary, permissions: [*ownGrant, *theirGrant]}
    - declare: &release {functionVersion: "4", routingConfig: {additionalVersionWeights: {"5": 0.5}}}
      aws: *release

- name: a service is scaled and deployed by others
  kind: Service
  schema: {desiredCount: *integer, taskDefinition: *string, healthCheckGracePeriodSeconds: *integer}
  rules: |
    onchange(spec.desiredCount)
    onchange(spec.taskDefinition)
  steps:
    - declare: {desiredCount: 2, taskDefinition: "web:1"}
    - {outsider: {desiredCount: 9, taskDefinition: "web:7"}, updates: 0}
    - {declare: {healthCheckGracePeriodSeconds: 60}, aws: {desiredCount: 9, taskDefinition: "web:7", healthCheckGracePeriodSeconds: 60}}
    - {declare: {taskDefinition: "web:8"}, aws: {desiredCount: 9, taskDefinition: "web:8"}}

- name: tools upgrade a cluster and turn on its logs
  kind: Cluster
  schema:
    version: *string
    logging: {type: object, properties: {clusterLogging: {type: array, items: {type: object, properties: {enabled: {type: boolean}, types: *strings}}}}}
  rules: |
    onchange(spec.version)
    undeclared(spec.logging)
  steps:
    - declare: {version: "1.31", logging: {clusterLogging: [{enabled: true, types: [api]}]}}
    - outsider: {version: "1.32", logging: &audited {clusterLogging: [{enabled: true, types: [api, audit]}, {enabled: false, types: [scheduler]}]}}
      updates: 0
    - outsider: {logging: {clusterLogging: [{enabled: true, types: [audit]}, {enabled: false, types: [api, scheduler]}]}}
      aws: {version: "1.32", logging: *audited}
    - declare: {logging: {clusterLogging: [{enabled: false, types: [api]}]}}
      aws: {logging: {clusterLogging: [{enabled: true, types: [audit]}, {enabled: false, types: [api, scheduler]}]}}
    - {declare: {version: "1.33"}, aws: {version: "1.33"}}

- name: tools upgrade and taint a node group
  kind: Nodegroup
  schema:
    version: *string
    releaseVersion: *string
    taints: {type: array, items: {type: object, properties: {key: *string, value: *string, effect: *string}}}
  rules: |
    onchange(spec.version)
    onchange(spec.releaseVersion)
    undeclared(spec.taints)
  steps:
    - declare: {version: "1.31", taints: [&batch {key: pool, value: batch, effect: NO_SCHEDULE}]}
    - outsider: {version: "1.32", releaseVersion: 1.32.1-20250101, taints: [*batch, &drain {key: pool, value: drain, effect: NO_EXECUTE}]}
      updates: 0
    - declare: {taints: [&gpu {key: pool, value: gpu, effect: NO_SCHEDULE}]}
      aws: {version: "1.32", releaseVersion: 1.32.1-20250101, taints: [*gpu, *drain]}
    - {declare: {version: "1.33"}, aws: {version: "1.33", releaseVersion: null}}
    - {declare: &pinned {version: "1.34", releaseVersion: 1.34.0-20251001}, aws: *pinned}
    - {outsider: {releaseVersion: 1.34.1-20251101}, updates: 0}
    - {declare: {version: "1.35"}, aws: {version: "1.35", releaseVersion: 1.34.0-20251001}}

- name: a platform team adds to a repository's policies
  kind: Repository
  schema: {lifecyclePolicy: *string, policy: *string}
  rules: |
    undeclared(spec.lifecyclePolicy)
    undeclared(spec.policy)
  steps:
    - declare:
        lifecyclePolicy: '{"rules":[{"rulePriority":1,"selection":{"countNumber":10}}]}'
        policy: '{"Statement":[{"Sid":"Push","Effect":"Allow","Action":"ecr:PutImage"}]}'
    - outsider:
        lifecyclePolicy: '{"rules":[{"rulePriority":1,"selection":{"countNumber":10}},{"rulePriority":100,"selection":{"countNumber":500}}]}'
        policy: '{"Statement":[{"Sid":"Push","Effect":"Allow","Action":"ecr:PutImage"},{"Sid":"Scan","Effect":"Allow","Action":"ecr:BatchGetImage"}]}'
      updates: 0
    - declare: {lifecyclePolicy: '{"rules":[{"rulePriority":1,"selection":{"countNumber":20}}]}', policy: null}
      aws:
        lifecyclePolicy: '{"rules":[{"rulePriority":1,"selection":{"countNumber":20}},{"rulePriority":100,"selection":{"countNumber":500}}]}'
        policy: '{"Statement":[{"Sid":"Scan","Effect":"Allow","Action":"ecr:BatchGetImage"}]}'
    - declare: {lifecyclePolicy: &taken '{"rules":[{"rulePriority":100,"selection":{"countNumber":20}}]}'}
      aws: {lifecyclePolicy: *taken}

- name: a topic's policy is shared
  kind: Topic
  schema: {policy: *string}
  rules: undeclared(spec.policy)
  steps: *sharedPolicy

- name: consumers extend a filter
  kind: Subscription
  schema: {filterPolicy: *string}
  rules: undeclared(spec.filterPolicy)
  steps:
    - declare: {filterPolicy: '{"event":["placed","paid"]}'}
    - {outsider: {filterPolicy: '{"event":["placed","paid","refunded"],"shop":["north"]}'}, updates: 0}
    - {declare: {filterPolicy: '{"event":["placed"]}'}, aws: {filterPolicy: '{"event":["placed","refunded"],"shop":["north"]}'}}

- name: other accounts associate their VPCs
  kind: HostedZone
  schema:
    vpc: &vpc {type: object, properties: {vpcID: *string, vpcRegion: *string}}
    vpcs: {type: array, items: *vpc}
  rules: undeclared(spec.vpcs)
  steps:
    - declare: {vpc: &home {vpcID: vpc-a, vpcRegion: eu-west-1}}
    - {outsider: {vpcs: [*home, &guest {vpcID: vpc-z, vpcRegion: us-east-2}]}, updates: 0}
    - {outsider: {vpcs: [*guest]}, aws: {vpc: null, vpcs: [*home, *guest]}}
    - {declare: {vpc: null, vpcs: [&next {vpcID: vpc-b, vpcRegion: eu-west-1}]}, aws: {vpc: null, vpcs: [*next, *guest]}}

- name: a failover tool moves a record
  kind: RecordSet
  schema: &record
    recordType: *string
    ttl: *integer
    weight: *integer
    resourceRecords: {type: array, items: {type: object, properties: {value: *string}}}
    aliasTarget: {type: object, properties: {dnsName: *string, hostedZoneID: *string}}
  rules: |
    onchange(spec.weight)
    onchange(spec.resourceRecords)
    onchange(spec.aliasTarget)
  steps:
    - declare: {recordType: CNAME, ttl: 60, weight: 100, resourceRecords: [{value: blue.example.com}]}
    - {outsider: {weight: 10, resourceRecords: &standby [{value: standby.example.com}]}, updates: 0}
    - {declare: {ttl: 30}, aws: {ttl: 30, weight: 10, resourceRecords: *standby}}
    - {declare: {resourceRecords: &green [{value: green.example.com}]}, aws: {weight: 10, resourceRecords: *green}}
    - {declare: &address {recordType: A, resourceRecords: [{value: 192.0.2.1}]}, aws: *address}
    - {outsider: {resourceRecords: [{value: 192.0.2.9}]}, updates: 0}
    - {declare: {resourceRecords: [{value: 192.0.2.2}]}, aws: {resourceRecords: [{value: 192.0.2.2}, {value: 192.0.2.9}]}}
    - {declare: &alias {ttl: null, resourceRecords: null, aliasTarget: {dnsName: blue.example.com, hostedZoneID: Z1}}, aws: *alias}
    - {outsider: {aliasTarget: &standbyAlias {dnsName: standby.example.net, hostedZoneID: Z2}}, updates: 0}
    - {declare: {weight: 50}, aws: {weight: 50, aliasTarget: *standbyAlias}}
    - {declare: {aliasTarget: &greenAlias {dnsName: green.example.com, hostedZoneID: Z1}}, aws: {aliasTarget: *greenAlias}}

- name: a TXT record is shared
  kind: RecordSet
  schema: *record
  rules: undeclared(spec.resourceRecords)
  steps:
    - declare: {recordType: TXT, resourceRecords: [&spf {value: '"v=spf1 -all"'}]}
    - {outsider: {resourceRecords: [&proof {value: '"site-verification=abc"'}]}, aws: {resourceRecords: [*spf, *proof]}}
    - {declare: {resourceRecords: [&mx {value: '"v=spf1 mx -all"'}]}, aws: {resourceRecords: [*mx, *proof]}}

- name: others attach functions and a web ACL to a distribution
  kind: Distribution
  schema:
    distributionConfig:
      type: object
      properties:
        webACLID: *string
        cacheBehaviors:
          type: object
          properties:
            items:
              type: array
              items:
                type: object
                properties:
                  pathPattern: *string
                  targetOriginID: *string
                  functionAssociations:
                    type: object
                    properties: {items: {type: array, items: {type: object, properties: {eventType: *string, functionARN: *string}}}}
  inOrder: true
  rules: undeclared(spec.distributionConfig)
  steps:
    - declare: {distributionConfig: {cacheBehaviors: {items: [{pathPattern: /api/*, targetOriginID: blue}, &images {pathPattern: /img/*, targetOriginID: files}]}}}
    - outsider:
        distributionConfig:
          webACLID: fleet
          cacheBehaviors:
            items:
              - &login {pathPattern: /api/login, targetOriginID: auth}
              - {pathPattern: /api/*, targetOriginID: blue, functionAssociations: &edge {items: [{eventType: viewer-request, functionARN: rewrite}]}}
              - &icons {pathPattern: /img/icons/*, targetOriginID: icons}
              - *images
      updates: 0
    - declare: {distributionConfig: {cacheBehaviors: {items: [{pathPattern: /api/*, targetOriginID: green}, *images]}}}
      aws:
        distributionConfig:
          webACLID: fleet
          cacheBehaviors: {items: [*login, {pathPattern: /api/*, targetOriginID: green, functionAssociations: *edge}, *icons, *images]}

- name: responders add rules to a web ACL
  kind: WebACL
  schema: {rules: {type: array, items: {type: object, properties: {name: *string, priority: *integer}}}}
  refused: the same priority
  rules: undeclared(spec.rules)
  steps:
    - declare: {rules: [&rate {name: rate, priority: 10}]}
    - {outsider: {rules: [&incident {name: incident, priority: 1}, *rate]}, updates: 0}
    - {declare: {rules: [{name: geo, priority: 1}]}, unsynced: true}
    - {declare: {rules: [&geo {name: geo, priority: 2}]}, aws: {rules: [*incident, *geo]}}

- name: AWS refuses a value that it returned
  kind: Domain
  schema: {advancedOptions: *stringMap}
  rules: omit(spec.advancedOptions.override_main_response_version)
  steps:
    - declare: {advancedOptions: {indices.fielddata.cache.size: "20"}}
    - {outsider: {advancedOptions: {indices.fielddata.cache.size: "20", override_main_response_version: "false"}}, updates: 0}
    - {declare: {advancedOptions: {indices.fielddata.cache.size: "20", override_main_response_version: "true"}}, updates: 0}
    - declare: {advancedOptions: {indices.fielddata.cache.size: "40", override_main_response_version: "true"}}
      aws: {advancedOptions: {indices.fielddata.cache.size: "40"}}

- name: a secret that AWS never returns
  kind: Rule
  rules: writeonly(spec.actions[*].authenticateOIDCConfig.clientSecret)
  keeps:
    - {field: actions, sent: &old [{type: authenticate-oidc, authenticateOIDCConfig: {clientID: web, clientSecret: old}}], reads: &hidden [{type: authenticate-oidc, authenticateOIDCConfig: {clientID: web}}]}
    - {field: actions, sent: &new [{type: authenticate-oidc, authenticateOIDCConfig: {clientID: web, clientSecret: new}}], reads: *hidden}
  steps:
    - {declare: {actions: *old}, updates: 0}
    - {declare: {actions: *new}, sent: {actions: *new}, updates: 1}
    - {declare: {priority: 5}, sent: {actions: *new}, updates: 1}

- name: defaults
  kind: TargetGroup
  rules: |
    default(spec.healthCheckIntervalSeconds, 30)
    default(spec.matcher, {"httpCode": "200"})
  keeps: [{field: healthCheckIntervalSeconds, sent: null, reads: 30}, {field: matcher, sent: null, reads: {httpCode: "200"}}]
  steps:
    - {declare: {port: 80}, updates: 0}
    - {outsider: {healthCheckIntervalSeconds: 5}, aws: {healthCheckIntervalSeconds: 30}, updates: 1}

- name: order and case
  kind: LoadBalancer
  rules: |
    order(spec.subnetMappings)
    case(spec.scheme)
  shuffle: true
  keeps: [{field: scheme, sent: Internal, reads: internal}]
  steps:
    - {declare: {scheme: Internal, subnetMappings: &subnets [{subnetID: c}, {subnetID: a}, {subnetID: b}]}, updates: 0}
    - {outsider: {subnetMappings: [{subnetID: a}]}, aws: {subnetMappings: *subnets}, updates: 1}

- name: spacing and zeros
  kind: Role
  rules: |
    format(spec.inlinePolicies[*])
    zero(spec.description)
  steps:
    - declare: {description: "", inlinePolicies: {own: '{"Statement": [{"Effect": "Allow", "Action": "s3:GetObject"}]}'}}
    - {outsider: {description: null, inlinePolicies: {own: '{"Statement":[{"Action":"s3:GetObject","Effect":"Allow"}]}'}}, updates: 0}
    - {outsider: {description: theirs}, sent: {description: ""}, updates: 1}
