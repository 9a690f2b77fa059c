# A story for each recipe of docs/cookbook.md, in the form that stories.yaml describes. The values are made up.
# A kind without a released manager here has a `schema`, which is that of its stand-in CRD's spec.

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
