# Small inputs with their right answers. The values are made up; `from` names the public report
# that shows the kind of fault.
#
#   kind      a resource of a released controller (ec2, elbv2, iam, kms, s3, sqs), compared by its own Delta
#   rules     the value of the services.k8s.aws/ignore-fields annotation
#   declared  the spec, references already resolved, of a resource created some time ago, with no record
#   live      the spec as ReadOne returns it
#   sent      what the one Update must carry in these fields (null: absent; list order, and how grants are grouped, are free)
#             Without `sent` there must be no Update.
#   refused   no Update, and an ACK.Terminal message that holds this text
#
# In every case the stored spec stays as declared.

- name: drift on an ignored field causes no update
  from: aws-controllers-k8s/community#2953
  kind: Role
  rules: spec.description
  declared: {description: ours}
  live: {description: theirs}

- name: an unrelated update carries the live value
  from: aws-controllers-k8s/community#2033
  kind: Role
  rules: spec.description
  declared: {description: ours, maxSessionDuration: 7200}
  live: {description: theirs, maxSessionDuration: 3600}
  sent: {description: theirs, maxSessionDuration: 7200}

- name: an undeclared ignored field is not copied into the spec
  from: aws-controllers-k8s/community#2380
  kind: Role
  rules: spec.description
  declared: {maxSessionDuration: 7200}
  live: {description: theirs, maxSessionDuration: 3600}
  sent: {description: theirs, maxSessionDuration: 7200}

- name: organisation tags are left alone
  from: aws-controllers-k8s/community#2367
  kind: Role
  rules: spec.tags[key=org:*]
  declared: {tags: [{key: team, value: a}]}
  live: {tags: [{key: "org:created", value: t1}, {key: team, value: a}]}

- name: own tags stay managed beside organisation tags
  from: aws-controllers-k8s/community#2367
  kind: Role
  rules: spec.tags[key=org:*]
  declared: {tags: [{key: team, value: b}]}
  live: {tags: [{key: "org:created", value: t1}, {key: team, value: a}, {key: stray, value: x}]}
  sent: {tags: [{key: team, value: b}, {key: "org:created", value: t1}]}

- name: a list of strings is selected by value
  kind: Role
  rules: spec.policies["arn:aws:iam::*:policy/org-*"]
  declared: {policies: ["arn:aws:iam::111122223333:policy/app"]}
  live: {policies: ["arn:aws:iam::111122223333:policy/org-guard"]}
  sent: {policies: ["arn:aws:iam::111122223333:policy/app", "arn:aws:iam::111122223333:policy/org-guard"]}

- name: a map key may hold dots
  kind: Role
  rules: spec.inlinePolicies["org.audit"]
  declared: {inlinePolicies: {app: new}}
  live: {inlinePolicies: {app: old, org.audit: theirs}}
  sent: {inlinePolicies: {app: new, org.audit: theirs}}

- name: targets registered by another controller stay
  from: aws-controllers-k8s/community#2934
  kind: TargetGroup
  rules: spec.targets
  declared: {port: 80}
  live: {port: 80, targets: [{id: 10.1.0.7, port: 8080}]}

- name: shifted weights cause no update, in whatever order they are read
  from: aws-controllers-k8s/community#2907
  kind: Listener
  rules: &weights spec.defaultActions[*].forwardConfig.targetGroups[*].weight
  declared: {defaultActions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: green, weight: 0}, {targetGroupARN: blue, weight: 100}]}}]}
  live: {defaultActions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: blue, weight: 30}, {targetGroupARN: green, weight: 70}]}}]}

- name: a sibling edit applies, and each weight stays with its own group
  from: argoproj/argo-cd#11876
  kind: Listener
  rules: *weights
  declared: {defaultActions: [{type: forward, forwardConfig: {targetGroupStickinessConfig: {enabled: true, durationSeconds: 60}, targetGroups: [{targetGroupARN: green, weight: 0}, {targetGroupARN: blue, weight: 100}]}}]}
  live: {defaultActions: [{type: forward, forwardConfig: {targetGroupStickinessConfig: {enabled: false}, targetGroups: [{targetGroupARN: blue, weight: 30}, {targetGroupARN: green, weight: 70}]}}]}
  sent: {defaultActions: [{type: forward, forwardConfig: {targetGroupStickinessConfig: {enabled: true, durationSeconds: 60}, targetGroups: [{targetGroupARN: green, weight: 70}, {targetGroupARN: blue, weight: 30}]}}]}

- name: a new element starts from its declared value
  from: pulumi/pulumi#20447
  kind: Listener
  rules: *weights
  declared: {defaultActions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: amber, weight: 5}, {targetGroupARN: blue, weight: 100}, {targetGroupARN: green, weight: 0}]}}]}
  live: {defaultActions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: blue, weight: 30}, {targetGroupARN: green, weight: 70}]}}]}
  sent: {defaultActions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: amber, weight: 5}, {targetGroupARN: blue, weight: 30}, {targetGroupARN: green, weight: 70}]}}]}

- name: references inside a list survive an update
  from: aws-controllers-k8s/community#2054
  kind: Listener
  rules: *weights
  declared: {port: 81, defaultActions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: blue, targetGroupRef: {from: {name: b}}, weight: 100}, {targetGroupARN: green, targetGroupRef: {from: {name: g}}, weight: 0}]}}]}
  live: {port: 80, defaultActions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: blue, weight: 30}, {targetGroupARN: green, weight: 70}]}}]}
  sent: {port: 81, defaultActions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: blue, targetGroupRef: {from: {name: b}}, weight: 30}, {targetGroupARN: green, targetGroupRef: {from: {name: g}}, weight: 70}]}}]}

- name: a path in Go's letter case protects as well
  kind: Role
  rules: Spec.Description
  declared: {description: ours, maxSessionDuration: 7200}
  live: {description: theirs, maxSessionDuration: 3600}
  sent: {description: theirs, maxSessionDuration: 7200}

- name: one rule a line
  kind: Role
  rules: "spec.description\nspec.maxSessionDuration\n"
  declared: {description: ours, maxSessionDuration: 7200}
  live: {description: theirs, maxSessionDuration: 3600}

- name: a typo stops the update and suggests the field
  kind: Role
  rules: spec.descripton
  declared: {description: ours}
  live: {description: theirs}
  refused: spec.description

- name: a path outside the spec is refused
  kind: Role
  rules: metadata.name
  declared: {description: ours}
  live: {description: theirs}
  refused: metadata.name

- name: declared targets are registered and the others stay
  from: aws-controllers-k8s/community#2785
  kind: TargetGroup
  rules: undeclared(spec.targets)
  declared: {targets: [{id: 10.1.0.5, port: 80}]}
  live: {targets: [{id: 10.1.0.7, port: 8080}]}
  sent: {targets: [{id: 10.1.0.5, port: 80}, {id: 10.1.0.7, port: 8080}]}

- name: declared tags are enforced and unknown ones stay
  from: hashicorp/terraform#24908
  kind: Role
  rules: undeclared(spec.tags)
  declared: {tags: [{key: app, value: b}]}
  live: {tags: [{key: app, value: a}, {key: billing, value: "7"}]}
  sent: {tags: [{key: app, value: b}, {key: billing, value: "7"}]}

- name: a list the service sorts is the same list
  from: aws-controllers-k8s/networkfirewall-controller#25
  kind: LoadBalancer
  rules: order(spec.subnetMappings)
  declared: {subnetMappings: [{subnetID: subnet-b}, {subnetID: subnet-a}]}
  live: {subnetMappings: [{subnetID: subnet-a}, {subnetID: subnet-b}]}

- name: a changed element of an unordered list is still drift
  from: aws-controllers-k8s/networkfirewall-controller#25
  kind: LoadBalancer
  rules: order(spec.subnetMappings)
  declared: {subnetMappings: [{subnetID: subnet-c}, {subnetID: subnet-a}]}
  live: {subnetMappings: [{subnetID: subnet-a}, {subnetID: subnet-b}]}
  sent: {subnetMappings: [{subnetID: subnet-c}, {subnetID: subnet-a}]}

- name: members the service fills in are not drift
  from: aws-controllers-k8s/elbv2-controller#101
  kind: Rule
  rules: &forward |
    default(spec.actions[*].forwardConfig.targetGroups[*].weight, 1)
    default(spec.actions[*].forwardConfig.targetGroupStickinessConfig, {"enabled": false})
    order(spec.actions[*].forwardConfig.targetGroups)
  declared: {actions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: green}, {targetGroupARN: blue}]}}]}
  live: {actions: [{type: forward, forwardConfig: {targetGroupStickinessConfig: {enabled: false}, targetGroups: [{targetGroupARN: blue, weight: 1}, {targetGroupARN: green, weight: 1}]}}]}

- name: a member removed from the spec reaches the service
  from: aws-controllers-k8s/elbv2-controller#101
  kind: Rule
  rules: *forward
  declared: {actions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: blue, weight: 90}, {targetGroupARN: green, weight: 10}]}}]}
  live: {actions: [{type: forward, forwardConfig: {targetGroupStickinessConfig: {enabled: true, durationSeconds: 60}, targetGroups: [{targetGroupARN: blue, weight: 90}, {targetGroupARN: green, weight: 10}]}}]}
  sent: {actions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: blue, weight: 90}, {targetGroupARN: green, weight: 10}]}}]}

- name: a secret that is never read back is not drift
  from: aws-controllers-k8s/elbv2-controller#101
  kind: Rule
  rules: &secret writeonly(spec.actions[*].authenticateOIDCConfig.clientSecret)
  declared: {actions: [{type: authenticate-oidc, authenticateOIDCConfig: {clientID: c, clientSecret: example}}]}
  live: {actions: [{type: authenticate-oidc, authenticateOIDCConfig: {clientID: c}}]}

- name: a write-only value is still sent with another change
  from: aws-controllers-k8s/community#1402
  kind: Rule
  rules: *secret
  declared: {actions: [{type: authenticate-oidc, authenticateOIDCConfig: {clientID: c, scope: email, clientSecret: example}}]}
  live: {actions: [{type: authenticate-oidc, authenticateOIDCConfig: {clientID: c, scope: openid}}]}
  sent: {actions: [{type: authenticate-oidc, authenticateOIDCConfig: {clientID: c, scope: email, clientSecret: example}}]}

- name: a declared zero that the service omits is not drift
  from: operator-framework/java-operator-sdk#2742
  kind: Role
  rules: zero(spec.description)
  declared: {description: ""}
  live: {}

- name: the service changes the letter case
  from: aws-controllers-k8s/community#2695
  kind: LoadBalancer
  rules: case(spec.scheme)
  declared: {scheme: Internal}
  live: {scheme: internal}

- name: the service reformats a document
  from: aws-controllers-k8s/community#2421
  kind: Role
  rules: format(spec.inlinePolicies[*])
  declared: {inlinePolicies: {app: "{ \"Version\": \"2012-10-17\", \"Statement\": [] }\n"}}
  live: {inlinePolicies: {app: '{"Statement":[],"Version":"2012-10-17"}'}}

- name: a statement that a service adds to a policy stays
  kind: Bucket
  rules: spec.policy.@json.Statement[Sid=AWSLogDelivery*]
  declared: {name: b, policy: '{"Version":"2012-10-17","Statement":[{"Sid":"App","Effect":"Allow","Principal":"*","Action":"s3:PutObject","Resource":"r"}]}'}
  live: {name: b, policy: '{"Version":"2012-10-17","Statement":[{"Sid":"App","Effect":"Allow","Principal":"*","Action":"s3:GetObject","Resource":"r"},{"Sid":"AWSLogDeliveryWrite","Effect":"Allow","Principal":{"Service":"logs"},"Action":"s3:PutObject","Resource":"r"}]}'}
  sent: {policy: '{"Version":"2012-10-17","Statement":[{"Sid":"App","Effect":"Allow","Principal":"*","Action":"s3:PutObject","Resource":"r"},{"Sid":"AWSLogDeliveryWrite","Effect":"Allow","Principal":{"Service":"logs"},"Action":"s3:PutObject","Resource":"r"}]}'}

- name: one tag rule fits a kind that nests its tags
  from: aws-controllers-k8s/community#2367
  kind: Bucket
  rules: tag(org:*)
  declared: {name: b, tagging: {tagSet: [{key: team, value: b}]}}
  live: {name: b, tagging: {tagSet: [{key: team, value: a}, {key: "org:owner", value: x}]}}
  sent: {tagging: {tagSet: [{key: team, value: b}, {key: "org:owner", value: x}]}}

- name: a new route through the same gateway does not replace someone else's
  from: aws-controllers-k8s/community#2054
  kind: RouteTable
  rules: undeclared(spec.routes)
  declared: {routes: [{destinationCIDRBlock: 10.2.0.0/16, transitGatewayID: tgw-1}]}
  live: {routes: [{destinationCIDRBlock: 10.9.0.0/16, transitGatewayID: tgw-1}]}
  sent: {routes: [{destinationCIDRBlock: 10.2.0.0/16, transitGatewayID: tgw-1}, {destinationCIDRBlock: 10.9.0.0/16, transitGatewayID: tgw-1}]}

- name: a route has one target
  from: hashicorp/terraform#5666
  kind: RouteTable
  rules: undeclared(spec.routes)
  declared: {routes: [{destinationCIDRBlock: 0.0.0.0/0, transitGatewayID: tgw-1}]}
  live: {routes: [{destinationCIDRBlock: 0.0.0.0/0, natGatewayID: nat-1}, {destinationCIDRBlock: 10.9.0.0/16, natGatewayID: nat-1}]}
  sent: {routes: [{destinationCIDRBlock: 0.0.0.0/0, transitGatewayID: tgw-1}, {destinationCIDRBlock: 10.9.0.0/16, natGatewayID: nat-1}]}

- name: a new lifecycle rule is not fused with someone else's
  kind: Bucket
  rules: undeclared(spec.lifecycle)
  declared: {name: b, lifecycle: {rules: [{status: Enabled, filter: {prefix: ""}, abortIncompleteMultipartUpload: {daysAfterInitiation: 7}}]}}
  live: {name: b, lifecycle: {rules: [{id: org-tmp, status: Enabled, filter: {prefix: tmp/}, expiration: {days: 1}}]}}
  sent: {lifecycle: {rules: [{status: Enabled, filter: {prefix: ""}, abortIncompleteMultipartUpload: {daysAfterInitiation: 7}}, {id: org-tmp, status: Enabled, filter: {prefix: tmp/}, expiration: {days: 1}}]}}

- name: an empty Sid identifies nothing
  kind: Bucket
  rules: undeclared(spec.policy.@json.Statement)
  declared: {name: b, policy: '{"Version":"2012-10-17","Statement":[{"Sid":"","Effect":"Allow","Principal":"*","Action":"s3:GetObject","Resource":"r"}]}'}
  live: {name: b, policy: '{"Version":"2012-10-17","Statement":[{"Sid":"","Effect":"Deny","Principal":"*","Action":"s3:DeleteBucket","Resource":"r"}]}'}
  sent: {policy: '{"Version":"2012-10-17","Statement":[{"Sid":"","Effect":"Allow","Principal":"*","Action":"s3:GetObject","Resource":"r"},{"Sid":"","Effect":"Deny","Principal":"*","Action":"s3:DeleteBucket","Resource":"r"}]}'}

- name: an ignored grant stays on a port that the spec does not have
  kind: SecurityGroup
  rules: &grants spec.ingressRules[*].ipRanges[description=lb-*]
  declared: {ingressRules: [{ipProtocol: tcp, fromPort: 443, toPort: 443, ipRanges: [{cidrIP: 10.1.0.0/16}]}]}
  live: {ingressRules: [{ipProtocol: tcp, fromPort: 443, toPort: 443, ipRanges: [{cidrIP: 10.1.0.0/16}]}, {ipProtocol: tcp, fromPort: 8080, toPort: 8080, ipRanges: [{cidrIP: 10.9.0.0/16, description: lb-shared}]}]}

- name: an ignored grant does not follow the user to another port
  kind: SecurityGroup
  rules: *grants
  declared: {ingressRules: [{ipProtocol: tcp, fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 10.1.0.0/16}]}]}
  live: {ingressRules: [{ipProtocol: tcp, fromPort: 443, toPort: 443, ipRanges: [{cidrIP: 10.1.0.0/16}, {cidrIP: 10.9.0.0/16, description: lb-shared}]}]}
  sent: {ingressRules: [{ipProtocol: tcp, fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 10.1.0.0/16}]}, {ipProtocol: tcp, fromPort: 443, toPort: 443, ipRanges: [{cidrIP: 10.9.0.0/16, description: lb-shared}]}]}

- name: EC2 groups two entries for one port, and names the protocol
  kind: SecurityGroup
  rules: *grants
  declared: {ingressRules: [{ipProtocol: "6", fromPort: 443, toPort: 443, ipRanges: [{cidrIP: 10.1.0.0/16}]}, {ipProtocol: tcp, fromPort: 443, toPort: 443, ipRanges: [{cidrIP: 10.2.0.0/16}]}]}
  live: {ingressRules: [{ipProtocol: tcp, fromPort: 443, toPort: 443, ipRanges: [{cidrIP: 10.1.0.0/16}, {cidrIP: 10.2.0.0/16}, {cidrIP: 10.9.0.0/16, description: lb-shared}]}]}

- name: an ignored principal never gains another statement's rights
  kind: Key
  rules: spec.policy.@json.Statement[*].Principal.AWS["*:role/csi-*"]
  declared: {policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"arn:aws:iam::111122223333:role/admin"},"Action":"kms:*","Resource":"*"}]}'}
  live: {policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":["arn:aws:iam::111122223333:role/app","arn:aws:iam::111122223333:role/csi-1","arn:aws:iam::111122223333:role/csi-2"]},"Action":"kms:Decrypt","Resource":"*"}]}'}
  sent: {policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"arn:aws:iam::111122223333:role/admin"},"Action":"kms:*","Resource":"*"},{"Effect":"Allow","Principal":{"AWS":["arn:aws:iam::111122223333:role/csi-1","arn:aws:iam::111122223333:role/csi-2"]},"Action":"kms:Decrypt","Resource":"*"}]}'}

- name: undeclared reaches into a policy
  kind: Queue
  rules: undeclared(spec.policy)
  declared: {policy: '{"Version":"2012-10-17","Statement":[{"Sid":"App","Effect":"Allow","Principal":"*","Action":"sqs:SendMessage","Resource":"q"}]}'}
  live: {policy: '{"Version":"2012-10-17","Statement":[{"Sid":"App","Effect":"Allow","Principal":"*","Action":"sqs:SendMessage","Resource":"q"},{"Sid":"Topic","Effect":"Allow","Principal":{"Service":"sns.amazonaws.com"},"Action":"sqs:SendMessage","Resource":"q"}]}'}

- name: a policy is compared by its meaning
  from: aws-controllers-k8s/community#2597
  kind: Role
  rules: format(spec.inlinePolicies[*])
  declared: {inlinePolicies: {app: '{"Version":"2012-10-17","Statement":{"Effect":"Allow","Action":["s3:PutObject","s3:GetObject"],"Resource":["r"]}}'}}
  live: {inlinePolicies: {app: '{"Version":"2012-10-17","Statement":[{"Sid":"","Effect":"Allow","Action":["s3:GetObject","s3:PutObject"],"Resource":"r"}]}'}}

- name: a misspelt key of a policy is refused
  kind: Bucket
  rules: spec.policy.@json.Statement[sid=Org*]
  declared: {name: b, policy: '{"Version":"2012-10-17","Statement":[{"Sid":"App","Effect":"Allow","Principal":"*","Action":"s3:GetObject","Resource":"r"}]}'}
  live: {name: b, policy: '{"Version":"2012-10-17","Statement":[{"Sid":"OrgDeny","Effect":"Deny","Principal":"*","Action":"s3:DeleteBucket","Resource":"r"}]}'}
  refused: Sid

- name: format hides no change in plain text
  kind: Role
  rules: format(spec.description)
  declared: {description: "ticket: see #12"}
  live: {description: "ticket: see #98"}
  sent: {description: "ticket: see #12"}

- name: a comment that swallowed the rules, as a folded YAML scalar makes it, is refused
  kind: Role
  rules: "# set by the audit tool spec.description\n"
  declared: {description: ours}
  live: {description: theirs}
  refused: fold

- name: a rule that is commented out is no rule
  kind: Role
  rules: "# spec.description\n"
  declared: {description: ours}
  live: {description: theirs}
  sent: {description: ours}

- name: elements are selected by a range
  from: aws-controllers-k8s/ec2-controller#247
  kind: NetworkACL
  rules: spec.entries[ruleNumber>=1,ruleNumber<=99]
  declared: {entries: [{ruleNumber: 100, egress: false, ruleAction: allow, protocol: "-1", cidrBlock: 0.0.0.0/0}]}
  live: {entries: [{ruleNumber: 9, egress: false, ruleAction: deny, protocol: "-1", cidrBlock: 192.0.2.7/32}, {ruleNumber: 100, egress: false, ruleAction: allow, protocol: "-1", cidrBlock: 0.0.0.0/0}]}

- name: elements are selected by what they are not
  kind: Role
  rules: spec.tags[key!=app:*]
  declared: {tags: [{key: "app:team", value: a}]}
  live: {tags: [{key: "app:team", value: a}, {key: "app:old", value: x}, {key: billing, value: "7"}]}
  sent: {tags: [{key: "app:team", value: a}, {key: billing, value: "7"}]}
