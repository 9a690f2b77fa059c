# More inputs like those of services.yaml. The answers are model-labelled.

- name: a new behaviour follows its declared neighbour, and someone else's keep their places
  kind: cloudfront/Distribution
  rules: undeclared(spec)
  declared: {distributionConfig: {cacheBehaviors: {items: [&a {pathPattern: /a}, &new {pathPattern: /new}, &b {pathPattern: /b}]}}}
  live: {distributionConfig: {cacheBehaviors: {items: [&x {pathPattern: /x}, *a, &y {pathPattern: /y}, *b]}}}
  sent: {distributionConfig: {cacheBehaviors: {items: [*x, *a, *new, *y, *b]}}}
  ordered: true

- name: a behaviour without a declared neighbour goes last
  kind: cloudfront/Distribution
  rules: undeclared(spec)
  declared: {distributionConfig: {cacheBehaviors: {items: [*new]}}}
  live: {distributionConfig: {cacheBehaviors: {items: [*x, *y]}}}
  sent: {distributionConfig: {cacheBehaviors: {items: [*x, *y, *new]}}}
  ordered: true

- name: the user's behaviours swap places around someone else's
  kind: cloudfront/Distribution
  rules: onchange(spec)
  previous: {distributionConfig: {cacheBehaviors: {items: [*a, *b]}}}
  declared: {distributionConfig: {cacheBehaviors: {items: [*b, *a]}}}
  live: {distributionConfig: {cacheBehaviors: {items: [*a, *x, *b, *y]}}}
  sent: {distributionConfig: {cacheBehaviors: {items: [*b, *x, *a, *y]}}}
  ordered: true

- name: adding a behaviour does not undo the order that someone gave the others
  kind: cloudfront/Distribution
  rules: onchange(spec)
  previous: {distributionConfig: {cacheBehaviors: {items: [*a, *b]}}}
  declared: {distributionConfig: {cacheBehaviors: {items: [*a, *b, *new]}}}
  live: {distributionConfig: {cacheBehaviors: {items: [*b, *a]}}}
  sent: {distributionConfig: {cacheBehaviors: {items: [*b, *new, *a]}}}
  ordered: true

- name: a rule on a wrapper keeps a parent from going with someone else's function
  kind: cloudfront/Distribution
  rules: undeclared(spec.distributionConfig.cacheBehaviors.items[*].lambdaFunctionAssociations)
  declared: {distributionConfig: {cacheBehaviors: {items: [*b]}}}
  live:
    distributionConfig:
      cacheBehaviors: {items: [*b, {pathPattern: /a, lambdaFunctionAssociations: {items: [{eventType: origin-request, lambdaFunctionARN: f}]}}]}
  refused: someone else's elements

- name: someone else's on-demand index goes without its zeros too
  kind: dynamodb/Table
  rules: undeclared(spec)
  declared: {billingMode: PAY_PER_REQUEST, globalSecondaryIndexes: [{indexName: own}]}
  live:
    billingMode: PAY_PER_REQUEST
    provisionedThroughput: &none {readCapacityUnits: 0, writeCapacityUnits: 0}
    globalSecondaryIndexes: [{indexName: theirs, provisionedThroughput: *none}]
  sent: {provisionedThroughput: null, globalSecondaryIndexes: [{indexName: own}, {indexName: theirs}]}

- name: ignored indexes get their declared capacity when the table leaves on-demand
  kind: dynamodb/Table
  rules: spec.globalSecondaryIndexes
  declared:
    billingMode: PROVISIONED
    globalSecondaryIndexes: &sized [{indexName: own, provisionedThroughput: &five {readCapacityUnits: 5, writeCapacityUnits: 5}}]
  live: {billingMode: PAY_PER_REQUEST, globalSecondaryIndexes: [{indexName: own, provisionedThroughput: *none}]}
  sent: {globalSecondaryIndexes: *sized}

- name: a billing mode that the spec leaves out does not cost the autoscaler its capacity
  kind: dynamodb/Table
  rules: spec.provisionedThroughput
  declared: {provisionedThroughput: *five}
  live: {billingMode: PROVISIONED, provisionedThroughput: &scaled {readCapacityUnits: 80, writeCapacityUnits: 5}}
  sent: {provisionedThroughput: *scaled}

- name: a version that someone else upgraded keeps its release
  kind: eks/Nodegroup
  rules: onchange(spec)
  previous: {version: "1.30"}
  declared: {version: "1.30", updateConfig: {maxUnavailable: 2}}
  live: {version: "1.31", releaseVersion: 1.31.0-20241011}
  sent: {version: "1.31", releaseVersion: 1.31.0-20241011, updateConfig: {maxUnavailable: 2}}

- name: an endpoint that is open by default is closed by the first declared address
  kind: eks/Cluster
  rules: undeclared(spec)
  declared: {resourcesVPCConfig: {publicAccessCIDRs: [192.0.2.0/24]}}
  live: {resourcesVPCConfig: {publicAccessCIDRs: [0.0.0.0/0]}}
  sent: {resourcesVPCConfig: {publicAccessCIDRs: [192.0.2.0/24]}}

- name: a log element that loses its last type is not sent empty
  kind: eks/Cluster
  rules: undeclared(spec.logging)
  declared: {logging: {clusterLogging: &on [{enabled: true, types: [api, audit]}]}}
  live: {logging: {clusterLogging: [{enabled: true, types: [api]}, {enabled: false, types: [audit]}]}}
  sent: {logging: {clusterLogging: *on}}

- name: a command is never a blend of two
  kind: ecs/TaskDefinition
  rules: undeclared(spec)
  declared: {containerDefinitions: &app [{name: app, command: [run, --fast]}]}
  live: {containerDefinitions: [{name: app, command: [run, --slow]}]}
  sent: {containerDefinitions: *app}
  ordered: true

- name: a port whose protocol AWS fills in is not sent twice
  kind: ecs/TaskDefinition
  rules: undeclared(spec)
  declared: {containerDefinitions: [{name: app, portMappings: [{containerPort: 80, name: new}]}]}
  live: {containerDefinitions: [{name: app, portMappings: [{containerPort: 80, protocol: tcp, name: old}, &udp {containerPort: 80, protocol: udp}]}]}
  sent: {containerDefinitions: [{name: app, portMappings: [{containerPort: 80, protocol: tcp, name: new}, *udp]}]}

- name: a transition is known by which one it is
  kind: efs/FileSystem
  rules: undeclared(spec)
  declared: {lifecyclePolicies: [{transitionToIA: AFTER_30_DAYS}]}
  live: {lifecyclePolicies: [{transitionToIA: AFTER_7_DAYS, transitionToArchive: ""}, {transitionToIA: "", transitionToArchive: AFTER_90_DAYS}]}
  sent: {lifecyclePolicies: [{transitionToIA: AFTER_30_DAYS}, {transitionToArchive: AFTER_90_DAYS}]}

- name: a step in its default mode is not sent with its settings
  kind: bedrockagent/Agent
  rules: undeclared(spec)
  declared: {description: new}
  live:
    description: old
    promptOverrideConfiguration: {promptConfigurations: [{promptType: ORCHESTRATION, promptCreationMode: DEFAULT, promptState: ENABLED}]}
  sent: {promptOverrideConfiguration: null}

- name: a layer that someone upgraded stays so while another is added
  kind: lambda/Function
  rules: onchange(spec.layers)
  previous: {layers: ["l:deps:1"]}
  declared: {layers: ["l:deps:1", "l:new:1"]}
  live: {layers: ["l:agent:2", "l:deps:7"]}
  sent: {layers: ["l:agent:2", "l:deps:7", "l:new:1"]}
  ordered: true

- name: a removed layer goes at whatever version it has
  kind: lambda/Function
  rules: undeclared(spec.layers)
  previous: {layers: ["l:deps:1"]}
  declared: {description: d}
  live: {description: d, layers: ["l:deps:7", "l:agent:2"]}
  sent: {layers: ["l:agent:2"]}

- name: a function has one architecture
  kind: lambda/Function
  rules: onchange(spec)
  previous: {architectures: [x86_64]}
  declared: {architectures: [arm64]}
  live: {architectures: [x86_64]}
  sent: {architectures: [arm64]}

- name: someone else's variable is carried, and only its name is printed
  kind: lambda/Function
  rules: undeclared(spec.environment)
  declared: {description: new, environment: {variables: {OWN: a}}}
  live: {description: old, environment: {variables: {OWN: a, TOKEN: their-token}}}
  sent: {environment: {variables: {OWN: (hidden), TOKEN: (hidden)}}}
  hides: their-token

- name: the keys in a sensitive document are not printed either
  kind: ssm/Parameter
  rules: undeclared(spec.value)
  declared: {value: '{"own":1}'}
  live: {value: '{"own":1,"their-key":true}'}
  hides: their-key

- name: rules that AWS answers with in another form are not sent both ways
  kind: networkfirewall/RuleGroup
  rules: undeclared(spec)
  declared: {description: new, rules: pass}
  live: {description: old, rules: pass, ruleGroup: {rulesSource: {rulesString: pass}}}
  sent: {rules: pass, ruleGroup: null}

- name: an alias is not sent with the records that it replaces
  kind: route53/RecordSet
  rules: undeclared(spec)
  declared: {recordType: A, aliasTarget: &alias {dnsName: lb.example, hostedZoneID: Z1}}
  live: {recordType: A, ttl: 60, resourceRecords: [{value: 192.0.2.1}]}
  sent: {aliasTarget: *alias, resourceRecords: null, ttl: null}

- name: a TXT record has room for someone else's value
  kind: route53/RecordSet
  rules: undeclared(spec.resourceRecords)
  declared: {recordType: TXT, resourceRecords: [{value: own}]}
  live: {recordType: TXT, resourceRecords: [{value: theirs}]}
  sent: {resourceRecords: [{value: own}, {value: theirs}]}

- name: an edited VPC takes the place of the old one beside someone else's
  kind: route53/HostedZone
  rules: undeclared(spec.vpcs)
  previous: {vpc: &old {vpcID: vpc-1, vpcRegion: r}}
  declared: {vpc: &moved {vpcID: vpc-3, vpcRegion: r}}
  live: {vpc: *moved, vpcs: [*old, &other {vpcID: vpc-2, vpcRegion: r}]}
  sent: {vpc: null, vpcs: [*moved, *other]}

- name: someone else's VPC is no drift
  kind: route53/HostedZone
  rules: undeclared(spec)
  declared: {vpc: *old}
  live: {vpc: *old, vpcs: [*other, *old]}

- name: a removed lifecycle rule goes, and the other team's stays
  kind: ecr/Repository
  rules: undeclared(spec.lifecyclePolicy)
  previous: {lifecyclePolicy: '{"rules":[{"rulePriority":1}]}'}
  declared: {}
  live: {lifecyclePolicy: '{"rules":[{"rulePriority":1},{"rulePriority":2}]}'}
  sent: {lifecyclePolicy: '{"rules":[{"rulePriority":2}]}'}

- name: an edited filter keeps what others added
  kind: sns/Subscription
  rules: onchange(spec.filterPolicy)
  previous: {filterPolicy: '{"shop":["eu"],"price":[{"numeric":[">",1]}]}'}
  declared: {filterPolicy: "\uFEFF {\"shop\":[\"uk\"],\"price\":[{\"numeric\":[\">\",2]}]}\r\n"}
  live: {filterPolicy: '{"shop":["eu","us"],"price":[{"numeric":[">",1]}]}'}
  sent: {filterPolicy: '{"shop":["uk","us"],"price":[{"numeric":[">",2]}]}'}

- name: a live text that is no document gives way as any value does
  kind: sns/Subscription
  rules: undeclared(spec.filterPolicy)
  declared: {filterPolicy: '{"shop":["eu"]}'}
  live: {filterPolicy: '{shop'}
  sent: {filterPolicy: '{"shop":["eu"]}'}

- name: a nested statement is the same in the controller's YAML
  kind: wafv2/WebACL
  rules: undeclared(spec.rules)
  declared: {rules: [{name: own, statement: {orStatement: '{"statements":[{"geoMatchStatement":{"countryCodes":["NO"]}}]}'}}]}
  live:
    rules:
      - name: own
        statement:
          orStatement: &theirs |
            Statements:
            - ByteMatchStatement: null
              GeoMatchStatement: {CountryCodes: ["NO"], ForwardedIPConfig: null}
            - LabelMatchStatement: {Key: theirs, Scope: ""}

- name: an edited nested statement keeps someone else's, and each key its spelling
  kind: wafv2/WebACL
  rules: undeclared(spec.rules)
  previous: {rules: [{name: own, statement: {orStatement: '{"statements":[{"geoMatchStatement":{"countryCodes":["NO"]}}]}'}}]}
  declared: {rules: [{name: own, statement: {orStatement: "statements: [{geoMatchStatement: {countryCodes: [SE]}}]"}}]}
  live: {rules: [{name: own, statement: {orStatement: *theirs}}]}
  sent:
    rules:
      - name: own
        statement: {orStatement: '{"statements":[{"geoMatchStatement":{"countryCodes":["SE"]}},{"LabelMatchStatement":{"Key":"theirs"}}]}'}

- name: a path into a nested statement is read in any letter case
  kind: wafv2/WebACL
  rules: spec.rules[*].statement.orStatement.@json.Statements[labelMatchStatement.KEY=theirs]
  declared: {rules: [{name: own, statement: {orStatement: '{"statements":[{"geoMatchStatement":{"countryCodes":["NO"]}}]}'}}]}
  live: {rules: [{name: own, statement: {orStatement: *theirs}}]}

- name: an empty list is shown as it is sent
  kind: wafv2/WebACL
  rules: spec.description
  declared: {tokenDomains: []}
  live: {tokenDomains: [example.com]}
  sent: {tokenDomains: []}

- name: omit leaves out a declared value too, also one that AWS agrees with
  kind: opensearchservice/Domain
  rules: omit(spec.ebsOptions.iops)
  declared: {ebsOptions: {volumeSize: 20, iops: 3000}}
  live: {ebsOptions: {volumeSize: 10, iops: 3000}}
  sent: {ebsOptions: {volumeSize: 20}}

- name: what omit names is no drift
  kind: opensearchservice/Domain
  rules: omit(spec.ebsOptions.iops), omit(spec.advancedOptions["override_*"])
  declared: {ebsOptions: {volumeSize: 10, iops: 1}}
  live: {ebsOptions: {volumeSize: 10, iops: 3000}, advancedOptions: {override_a: "false"}}

- name: omit reaches into someone else's element, and into a document
  kind: wafv2/WebACL
  rules: undeclared(spec), omit(spec.rules[*].priority), omit(spec.rules[*].statement.andStatement.@json.extra)
  declared: {description: new}
  live: {description: old, rules: [{name: theirs, priority: 1, statement: {andStatement: '{"statements":[],"extra":1}'}}]}
  sent: {rules: [{name: theirs, statement: {andStatement: '{"statements":[]}'}}]}

- name: a document that differs in its spacing alone suggests format
  kind: sns/Subscription
  declared: {filterPolicy: '{"shop": ["eu"]}'}
  live: {filterPolicy: '{"shop":["eu"]}'}
  sent: {filterPolicy: '{"shop":["eu"]}'}
  suggest: format(spec.filterPolicy)

- name: switching the last own log type off leaves someone else's on
  kind: eks/Cluster
  rules: undeclared(spec.logging)
  previous: {logging: {clusterLogging: [{enabled: true, types: [api]}]}}
  declared: {logging: {clusterLogging: [{enabled: false, types: [api]}]}}
  live: {logging: {clusterLogging: [{enabled: true, types: [api, audit]}, {enabled: false, types: [scheduler]}]}}
  sent: {logging: {clusterLogging: [{enabled: true, types: [audit]}, {enabled: false, types: [api, scheduler]}]}}

- name: an attribute that is dropped stays for someone else's index, and one that no index needs goes
  kind: dynamodb/Table
  rules: undeclared(spec)
  previous:
    attributeDefinitions: &both [&shared {attributeName: shared}, &mine {attributeName: mine}]
    globalSecondaryIndexes: [&index {indexName: own, keySchema: *both}]
  declared: {}
  live: {attributeDefinitions: *both, globalSecondaryIndexes: [*index, &theirIndex {indexName: theirs, keySchema: [*shared]}]}
  sent: {attributeDefinitions: [*shared], globalSecondaryIndexes: [*theirIndex]}

- name: an edit of an object that AWS lacks sends all of it
  kind: route53/RecordSet
  rules: onchange(spec)
  previous: {aliasTarget: {dnsName: old.example, hostedZoneID: Z1}}
  declared: {aliasTarget: *alias}
  live: {}
  sent: {aliasTarget: *alias}

- name: records that replace an alias bring their TTL
  kind: route53/RecordSet
  rules: onchange(spec)
  previous: {ttl: 60, resourceRecords: [{value: a}, {value: b}]}
  declared: {ttl: 60, resourceRecords: &records [{value: a}, {value: c}]}
  live: {aliasTarget: *alias}
  sent: {aliasTarget: null, ttl: 60, resourceRecords: *records}

- name: a zone's last VPC stays when the spec drops it, as with no rule
  kind: route53/HostedZone
  rules: undeclared(spec)
  previous: {vpc: *old}
  declared: {}
  live: {vpcs: [*old]}

- name: a switch that is off excludes nothing
  kind: cloudfront/Distribution
  rules: undeclared(spec)
  declared: {distributionConfig: {viewerCertificate: {cloudFrontDefaultCertificate: false}}}
  live: {distributionConfig: {viewerCertificate: {acmCertificateARN: theirs}}}
  sent: {distributionConfig: {viewerCertificate: {acmCertificateARN: theirs, cloudFrontDefaultCertificate: false}}}

- name: a write-only value stays hidden in a member that is sent as declared
  kind: dynamodb/Table
  rules: spec.provisionedThroughput, writeonly(spec.provisionedThroughput.readCapacityUnits)
  declared: {billingMode: PROVISIONED, provisionedThroughput: {readCapacityUnits: 424242, writeCapacityUnits: 5}}
  live: {billingMode: PAY_PER_REQUEST}
  sent: {provisionedThroughput: {readCapacityUnits: (hidden), writeCapacityUnits: 5}}
  hides: "424242"
