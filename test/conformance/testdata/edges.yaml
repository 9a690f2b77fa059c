# More cases, in the format of cases.yaml.

- name: a live absence is sent as an absence
  kind: Role
  rules: spec.description
  declared: {description: ours, maxSessionDuration: 7200}
  live: {maxSessionDuration: 3600}
  sent: {description: null, maxSessionDuration: 7200}

- name: an ignored element that someone removed is not put back
  kind: Role
  rules: spec.tags[key=org:*]
  declared: {tags: [{key: "org:a", value: "1"}, {key: team, value: b}]}
  live: {tags: [{key: team, value: a}]}
  sent: {tags: [{key: team, value: b}]}

- name: the whole spec can be ignored
  kind: Role
  rules: spec
  declared: {description: ours, policies: [a]}
  live: {maxSessionDuration: 3600, policies: [b]}

- name: a foreign tag keeps its place under a comparison that minds order
  kind: LoadBalancer
  rules: tag(org:*)
  declared: {tags: [{key: a, value: "1"}, {key: b, value: "2"}]}
  live: {tags: [{key: "org:x", value: "0"}, {key: a, value: "1"}, {key: "org:y", value: "0"}, {key: b, value: "2"}]}

- name: a nil parent is no drift when all it holds is ignored
  kind: TargetGroup
  rules: spec.matcher.httpCode
  declared: {port: 80}
  live: {port: 80, matcher: {httpCode: "200"}}

- name: a nil parent is drift when it holds more
  kind: TargetGroup
  rules: spec.matcher.httpCode
  declared: {port: 80}
  live: {port: 80, matcher: {httpCode: "200", grpcCode: "12"}}
  sent: {matcher: {httpCode: "200"}}

- name: a replaced target group does not inherit a weight
  kind: Listener
  rules: &weights spec.defaultActions[*].forwardConfig.targetGroups[*].weight
  declared: {defaultActions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: blue, weight: 100}, {targetGroupARN: amber, weight: 0}]}}]}
  live: {defaultActions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: blue, weight: 30}, {targetGroupARN: green, weight: 70}]}}]}
  sent: {defaultActions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: blue, weight: 30}, {targetGroupARN: amber, weight: 0}]}}]}

- name: an action of another type takes nothing from the old one
  kind: Listener
  rules: *weights
  declared: {defaultActions: [{type: fixed-response, fixedResponseConfig: {statusCode: "503"}}]}
  live: {defaultActions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: blue, weight: 30}]}}]}
  sent: {defaultActions: [{type: fixed-response, fixedResponseConfig: {statusCode: "503"}}]}

- name: references are no drift for a kind that compares lists exactly
  kind: LoadBalancer
  rules: order(spec.subnetMappings)
  declared: {subnetMappings: [{subnetID: b, subnetRef: {from: {name: b}}}, {subnetID: a, subnetRef: {from: {name: a}}}]}
  live: {subnetMappings: [{subnetID: a}, {subnetID: b}]}

- name: a value that a hook fills in does not count as declared
  kind: Bucket
  rules: undeclared(spec)
  declared: {name: b, versioning: {status: Enabled}}
  live: {name: b, versioning: {status: Suspended}, requestPayment: {payer: Requester}}
  sent: {versioning: {status: Enabled}, requestPayment: {payer: Requester}}

- name: a policy that holds only a service's statement is no drift
  kind: Bucket
  rules: &logs spec.policy.@json.Statement[Sid=AWSLog*]
  declared: {name: b}
  live: {name: b, tagging: {}, policy: '{"Version":"2012-10-17","Statement":{"Sid":"AWSLogs","Effect":"Allow","Action":"s3:PutObject"}}'}

- name: removing one's own policy leaves a valid one for the service
  kind: Bucket
  rules: *logs
  declared: {name: b}
  live: {name: b, policy: '{"Version":"2012-10-17","Statement":[{"Sid":"App","Effect":"Allow"},{"Sid":"AWSLogs","Effect":"Allow"}]}'}
  sent: {policy: '{"Version":"2012-10-17","Statement":[{"Sid":"AWSLogs","Effect":"Allow"}]}'}

- name: a lone statement becomes a list beside a service's
  kind: Bucket
  rules: *logs
  declared: {name: b, policy: '{"Version":"2012-10-17","Statement":{"Sid":"App","Effect":"Deny"}}'}
  live: {name: b, policy: '{"Version":"2012-10-17","Statement":{"Sid":"AWSLogs","Effect":"Allow"}}'}
  sent: {policy: '{"Version":"2012-10-17","Statement":[{"Sid":"App","Effect":"Deny"},{"Sid":"AWSLogs","Effect":"Allow"}]}'}

- name: a reformatted policy is sent as AWS has it, so that it is not put again
  kind: Role
  rules: format(spec.inlinePolicies[*])
  declared: {inlinePolicies: {same: '{ "a": 1 }', edited: '{ "a": 2 }'}}
  live: {inlinePolicies: {same: '{"a":1}', edited: '{"a":1}'}}
  sent: {inlinePolicies: {same: '{"a":1}', edited: '{ "a": 2 }'}}

- name: a secret is still sent when all around it is ignored
  kind: Rule
  rules: spec.actions, writeonly(spec.actions[*].authenticateOIDCConfig.clientSecret)
  declared: {priority: 2, actions: [{type: authenticate-oidc, authenticateOIDCConfig: {scope: email, clientSecret: example}}]}
  live: {priority: 1, actions: [{type: authenticate-oidc, authenticateOIDCConfig: {scope: openid}}]}
  sent: {actions: [{type: authenticate-oidc, authenticateOIDCConfig: {scope: openid, clientSecret: example}}]}

- name: a rule that does not fit its field is refused
  kind: Role
  rules: order(spec.description)
  declared: {description: ours}
  live: {description: theirs}
  refused: needs a list

- name: a default of the wrong type is refused
  kind: Role
  rules: default(spec.maxSessionDuration, "3600")
  declared: {description: ours}
  live: {description: theirs}
  refused: a whole number

# Lists without an obvious identity.

- name: a new CORS rule is not fused with someone else's
  kind: Bucket
  rules: undeclared(spec.cors)
  declared: {name: b, cors: {corsRules: [{allowedMethods: [GET], allowedOrigins: [a]}]}}
  live: {name: b, cors: {corsRules: [{allowedMethods: [GET], allowedOrigins: [a, b], maxAgeSeconds: 5}]}}
  sent: {cors: {corsRules: [{allowedMethods: [GET], allowedOrigins: [a]}, {allowedMethods: [GET], allowedOrigins: [a, b], maxAgeSeconds: 5}]}}

- name: a notification whose ID S3 made up is the declared one
  kind: Bucket
  rules: undeclared(spec.notification)
  declared: {name: b, notification: {queueConfigurations: [{queueARN: q, events: [put]}]}}
  live: {name: b, tagging: {}, notification: {queueConfigurations: [{id: other, queueARN: q, events: [delete]}, {id: made-up, queueARN: q, events: [put]}]}}

- name: a notification to the same queue is another notification
  kind: Bucket
  rules: undeclared(spec.notification)
  declared: {name: b, notification: {queueConfigurations: [{queueARN: q, events: [put]}]}}
  live: {name: b, notification: {queueConfigurations: [{id: other, queueARN: q, events: [delete]}], topicConfigurations: [{id: t, topicARN: t, events: [put]}]}}
  sent: {notification: {queueConfigurations: [{queueARN: q, events: [put]}, {id: other, queueARN: q, events: [delete]}], topicConfigurations: [{id: t, topicARN: t, events: [put]}]}}

- name: a replication rule with another ID is another rule
  kind: Bucket
  rules: spec.replication.rules[*].status
  declared: {name: b, replication: {role: r, rules: [{id: new, status: Enabled, destination: {bucket: d}}]}}
  live: {name: b, replication: {role: r, rules: [{id: old, status: Disabled, destination: {bucket: d}}]}}
  sent: {replication: {role: r, rules: [{id: new, status: Enabled, destination: {bucket: d}}]}}

- name: a lifecycle rule has one sort of filter and one sort of date
  kind: Bucket
  rules: undeclared(spec.lifecycle)
  declared: {name: b, lifecycle: {rules: [{id: a, status: Enabled, filter: {tag: {key: k, value: v}}, expiration: {days: 3}}]}}
  live: {name: b, lifecycle: {rules: [{id: a, status: Enabled, filter: {prefix: tmp/}, expiration: {expiredObjectDeleteMarker: true}}]}}
  sent: {lifecycle: {rules: [{id: a, status: Enabled, filter: {tag: {key: k, value: v}}, expiration: {days: 3}}]}}

- name: a lifecycle rule has a filter or a prefix
  kind: Bucket
  rules: undeclared(spec.lifecycle)
  declared: {name: b, lifecycle: {rules: [{id: a, status: Enabled, filter: {prefix: new/}}]}}
  live: {name: b, lifecycle: {rules: [{id: a, status: Enabled, prefix: old/}]}}
  sent: {lifecycle: {rules: [{id: a, status: Enabled, filter: {prefix: new/}}]}}

- name: a lifecycle rule has one transition to each storage class
  kind: Bucket
  rules: undeclared(spec.lifecycle)
  declared: {name: b, lifecycle: {rules: [{id: a, status: Enabled, transitions: [{storageClass: GLACIER, days: 90}]}]}}
  live: {name: b, lifecycle: {rules: [{id: a, status: Enabled, transitions: [{storageClass: GLACIER, date: "2030-01-01T00:00:00Z"}]}]}}
  sent: {lifecycle: {rules: [{id: a, status: Enabled, transitions: [{storageClass: GLACIER, days: 90}]}]}}

- name: a bucket has one rule of encryption and one of ownership
  kind: Bucket
  rules: undeclared(spec)
  declared: {name: b, encryption: {rules: [{applyServerSideEncryptionByDefault: {sseAlgorithm: AES256}}]}, ownershipControls: {rules: [{objectOwnership: ObjectWriter}]}}
  live: {name: b, encryption: {rules: [{bucketKeyEnabled: true, applyServerSideEncryptionByDefault: {sseAlgorithm: "aws:kms", kmsMasterKeyID: k}}]}, ownershipControls: {rules: [{objectOwnership: BucketOwnerEnforced}]}}
  sent: {encryption: {rules: [{bucketKeyEnabled: true, applyServerSideEncryptionByDefault: {sseAlgorithm: AES256}}]}, ownershipControls: {rules: [{objectOwnership: ObjectWriter}]}}

- name: a website that redirects everything has no documents
  kind: Bucket
  rules: undeclared(spec.website)
  declared: {name: b, website: {redirectAllRequestsTo: {hostName: h}}}
  live: {name: b, website: {indexDocument: {suffix: i}, errorDocument: {key: e}}}
  sent: {website: {redirectAllRequestsTo: {hostName: h}}}

# Network ACLs and routes.

- name: an ACL entry is its number and direction
  kind: NetworkACL
  rules: undeclared(spec.entries)
  declared: {entries: [{ruleNumber: 100, egress: true, ruleAction: allow, protocol: "-1", cidrBlock: 10.0.0.0/8}]}
  live: {entries: [{ruleNumber: 100, egress: false, ruleAction: deny, protocol: "6", portRange: {from: 22, to: 22}, cidrBlock: 10.0.0.0/8}]}
  sent: {entries: [{ruleNumber: 100, egress: true, ruleAction: allow, protocol: "-1", cidrBlock: 10.0.0.0/8}, {ruleNumber: 100, egress: false, ruleAction: deny, protocol: "6", portRange: {from: 22, to: 22}, cidrBlock: 10.0.0.0/8}]}

- name: an ACL entry takes no ports or addresses from the one that it replaces
  kind: NetworkACL
  rules: undeclared(spec.entries)
  declared: {entries: [{ruleNumber: 100, egress: false, ruleAction: allow, protocol: "-1", cidrBlock: 10.0.0.0/8}]}
  live: {entries: [{ruleNumber: 100, egress: false, ruleAction: deny, protocol: "6", portRange: {from: 22, to: 22}, ipv6CIDRBlock: "::/0"}]}
  sent: {entries: [{ruleNumber: 100, egress: false, ruleAction: allow, protocol: "-1", cidrBlock: 10.0.0.0/8}]}

- name: a default on an identifying member pairs, and the closing entry is no drift
  kind: NetworkACL
  rules: default(spec.entries[*].egress, false)
  declared: {entries: [{ruleNumber: 100, ruleAction: ALLOW, protocol: "-1", cidrBlock: 10.0.0.1/8}]}
  live: {entries: [{ruleNumber: 100, egress: false, ruleAction: allow, protocol: "-1", cidrBlock: 10.0.0.0/8}, {ruleNumber: 32767, egress: false, ruleAction: deny, protocol: "-1", cidrBlock: 0.0.0.0/0}]}

- name: an association is its subnet
  kind: NetworkACL
  rules: undeclared(spec.associations)
  declared: {associations: [{subnetID: a}, {subnetID: c}]}
  live: {associations: [{subnetID: b, networkACLAssociationID: x, networkACLID: acl}, {subnetID: a, networkACLAssociationID: z, networkACLID: acl}]}
  sent: {associations: [{subnetID: a, networkACLAssociationID: z, networkACLID: acl}, {subnetID: c}, {subnetID: b, networkACLAssociationID: x, networkACLID: acl}]}

- name: a route to an instance is read with its interface, and the local route is no drift
  kind: RouteTable
  rules: spec.routes[destinationCIDRBlock=172.*]
  declared: {routes: [{destinationCIDRBlock: 0.0.0.0/0, instanceID: i-1}]}
  live: {routes: [{destinationCIDRBlock: 10.0.0.0/16, gatewayID: local}, {destinationCIDRBlock: 0.0.0.0/0, instanceID: i-1, networkInterfaceID: eni-1}]}

- name: a route to another instance takes no interface along
  kind: RouteTable
  rules: undeclared(spec.routes)
  declared: {routes: [{destinationCIDRBlock: 0.0.0.0/0, instanceID: i-2}]}
  live: {routes: [{destinationCIDRBlock: 0.0.0.0/0, instanceID: i-1, networkInterfaceID: eni-1}]}
  sent: {routes: [{destinationCIDRBlock: 0.0.0.0/0, instanceID: i-2}]}

- name: an endpoint is read back as a gateway
  kind: RouteTable
  rules: undeclared(spec.routes)
  declared: {routes: [{destinationCIDRBlock: 10.1.0.9/16, vpcEndpointID: vpce-1}]}
  live: {routes: [{destinationCIDRBlock: 10.1.0.0/16, gatewayID: vpce-1}, {destinationPrefixListID: pl-1, gatewayID: vpce-2}]}

- name: an ignored target stays in place of the declared one
  kind: RouteTable
  rules: spec.routes[*].natGatewayID
  declared: {routes: [{destinationCIDRBlock: 0.0.0.0/0, gatewayID: igw-1}, {destinationIPv6CIDRBlock: "::/0", gatewayID: igw-1}]}
  live: {routes: [{destinationCIDRBlock: 0.0.0.0/0, natGatewayID: nat-1}]}
  sent: {routes: [{destinationCIDRBlock: 0.0.0.0/0, natGatewayID: nat-1}, {destinationIPv6CIDRBlock: "::/0", gatewayID: igw-1}]}

# Security groups.

- name: grants of every sort, in every spelling
  kind: SecurityGroup
  rules: undeclared(spec.egressRules)
  declared: {egressRules: [{ipProtocol: "-1", fromPort: 0, toPort: 0, ipRanges: [{cidrIP: 10.1.2.3/16}], userIDGroupPairs: [{groupID: sg-self, description: self}]}, {ipProtocol: "58", fromPort: -1, toPort: -1, ipv6Ranges: [{cidrIPv6: "2001:DB8:0::1/32"}]}, {ipProtocol: "17", fromPort: 53, toPort: 53, prefixListIDs: [{prefixListID: pl-1}]}]}
  live: {egressRules: [{ipProtocol: udp, fromPort: 53, toPort: 53, prefixListIDs: [{prefixListID: pl-2}, {prefixListID: pl-1}]}, {ipProtocol: icmpv6, ipv6Ranges: [{cidrIPv6: "2001:db8::/32"}]}, {ipProtocol: "-1", ipRanges: [{cidrIP: 10.1.0.0/16}], userIDGroupPairs: [{groupID: sg-2, userID: "111122223333"}, {groupID: sg-self, userID: "111122223333", description: self}]}]}

- name: a key on the permissions changes nothing
  kind: SecurityGroup
  rules: |
    spec.ingressRules[*].ipRanges[description=lb-*]
    key(spec.ingressRules, ipProtocol, fromPort, toPort)
  declared: {ingressRules: [{ipProtocol: "6", fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 10.1.0.0/16}]}, {ipProtocol: tcp, fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 10.2.0.0/16}]}]}
  live: {ingressRules: [{ipProtocol: tcp, fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 10.1.0.0/16}, {cidrIP: 10.9.0.0/16, description: lb-1}]}]}
  sent: {ingressRules: [{ipProtocol: tcp, fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 10.1.0.0/16}, {cidrIP: 10.2.0.0/16}, {cidrIP: 10.9.0.0/16, description: lb-1}]}]}

- name: a selector knows a protocol by its number
  kind: SecurityGroup
  rules: spec.ingressRules[ipProtocol=17]
  declared: {}
  live: {ingressRules: [{ipProtocol: udp, fromPort: 53, toPort: 53, ipRanges: [{cidrIP: 10.1.0.0/16}]}]}

- name: a protocol's number is not another protocol
  kind: SecurityGroup
  rules: spec.ingressRules[ipProtocol!=tcp]
  declared: {ingressRules: [{ipProtocol: "6", fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 10.1.0.0/16}]}]}
  live: {}
  sent: {ingressRules: [{ipProtocol: "6", fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 10.1.0.0/16}]}]}

- name: a group's own ID is not another group's
  kind: SecurityGroup
  rules: spec.ingressRules[userIDGroupPairs.groupID!=sg-self]
  declared: {}
  live: {ingressRules: [{ipProtocol: "-1", userIDGroupPairs: [{groupID: sg-self}, {groupID: sg-2}]}]}
  sent: {ingressRules: [{ipProtocol: "-1", userIDGroupPairs: [{groupID: sg-2}]}]}

- name: a selector on a nested member ignores only the grants that match
  kind: SecurityGroup
  rules: spec.ingressRules[ipRanges.description=lb-*]
  declared: {ingressRules: [{ipProtocol: tcp, fromPort: 80, toPort: 80, ipRanges: [{cidrIP: 10.2.0.0/16}]}]}
  live: {ingressRules: [{ipProtocol: tcp, fromPort: 80, toPort: 80, ipRanges: [{cidrIP: 10.1.0.0/16}, {cidrIP: 10.9.0.0/16, description: lb-1}]}]}
  sent: {ingressRules: [{ipProtocol: tcp, fromPort: 80, toPort: 80, ipRanges: [{cidrIP: 10.2.0.0/16}, {cidrIP: 10.9.0.0/16, description: lb-1}]}]}

- name: an ignored description keeps no grant
  kind: SecurityGroup
  rules: spec.ingressRules[*].ipRanges[*].description
  declared: {ingressRules: [{ipProtocol: tcp, fromPort: 80, toPort: 80, ipRanges: [{cidrIP: 10.1.0.0/16}, {cidrIP: 10.2.0.0/16}]}]}
  live: {ingressRules: [{ipProtocol: tcp, fromPort: 80, toPort: 80, ipRanges: [{cidrIP: 10.1.0.0/16, description: kept}, {cidrIP: 10.9.0.0/16, description: gone}]}]}
  sent: {ingressRules: [{ipProtocol: tcp, fromPort: 80, toPort: 80, ipRanges: [{cidrIP: 10.1.0.0/16, description: kept}, {cidrIP: 10.2.0.0/16}]}]}

- name: a whole sort of grant stays on a port that closes
  kind: SecurityGroup
  rules: spec.ingressRules[*].userIDGroupPairs
  declared: {}
  live: {ingressRules: [{ipProtocol: tcp, fromPort: 80, toPort: 80, ipRanges: [{cidrIP: 10.1.0.0/16}], userIDGroupPairs: [{groupID: sg-2}]}]}
  sent: {ingressRules: [{ipProtocol: tcp, fromPort: 80, toPort: 80, userIDGroupPairs: [{groupID: sg-2}]}]}

# Targets and actions.

- name: one target on two ports is no drift
  kind: TargetGroup
  rules: undeclared(spec.targets)
  declared: {port: 80, targets: [{id: i-1}]}
  live: {port: 80, targets: [{id: i-1, port: 80}, {id: i-1, port: 8080}]}

- name: a target on another port is another target
  kind: TargetGroup
  rules: undeclared(spec.targets)
  declared: {port: 80, targets: [{id: i-1, port: 81}]}
  live: {port: 80, targets: [{id: i-1, port: 8080}]}
  sent: {targets: [{id: i-1, port: 81}, {id: i-1, port: 8080}]}

- name: a target without a port is sent with the group's beside its namesake
  kind: TargetGroup
  rules: undeclared(spec.targets)
  declared: {port: 80, targets: [{id: i-1}, {id: i-2}]}
  live: {port: 80, targets: [{id: i-1, port: 8080}]}
  sent: {targets: [{id: i-1, port: 80}, {id: i-2}, {id: i-1, port: 8080}]}

- name: a selector sees the port that a target has from its group
  kind: TargetGroup
  rules: spec.targets[port!=80]
  declared: {port: 80, targets: [{id: i-1}]}
  live: {port: 80, targets: [{id: i-2, port: 80}, {id: i-3, port: 8080}]}
  sent: {targets: [{id: i-1}, {id: i-3, port: 8080}]}

- name: a final action that changes its type replaces the old one
  kind: Listener
  rules: undeclared(spec.defaultActions)
  declared: {defaultActions: [{type: redirect, redirectConfig: {statusCode: HTTP_301}}]}
  live: {defaultActions: [{type: forward, targetGroupARN: blue, forwardConfig: {targetGroups: [{targetGroupARN: blue, weight: 1}]}}]}
  sent: {defaultActions: [{type: redirect, redirectConfig: {statusCode: HTTP_301}}]}

- name: a new target group is not sent beside ELBv2's other name for the old one
  kind: Rule
  rules: undeclared(spec.actions)
  declared: {actions: [{type: forward, targetGroupARN: green}]}
  live: {actions: [{type: forward, targetGroupARN: blue, forwardConfig: {targetGroups: [{targetGroupARN: blue, weight: 1}]}}]}
  sent: {actions: [{type: forward, targetGroupARN: green}]}

- name: a condition's values are sent in one way
  kind: Rule
  rules: undeclared(spec.conditions)
  declared: {conditions: [{field: path-pattern, pathPatternConfig: {values: [/a, /b]}}]}
  live: {conditions: [{field: path-pattern, values: [/a], pathPatternConfig: {values: [/a]}}]}
  sent: {conditions: [{field: path-pattern, pathPatternConfig: {values: [/a, /b]}}]}

# Policies.

- name: a statement has Action or NotAction
  kind: Queue
  rules: undeclared(spec.policy)
  declared: {policy: '{"Statement":[{"Sid":"A","Effect":"Deny","NotAction":"a","Resource":"q"}]}'}
  live: {policy: '{"Statement":[{"Sid":"A","Effect":"Deny","Action":"b","NotResource":"q"}]}'}
  sent: {policy: '{"Statement":[{"Sid":"A","Effect":"Deny","NotAction":"a","Resource":"q"}]}'}

- name: a statement that only adds a condition is another statement
  kind: Queue
  rules: undeclared(spec.policy)
  declared: {policy: '{"Statement":[{"Effect":"Allow","Action":"a"}]}'}
  live: {policy: '{"Statement":[{"Effect":"Allow","Action":"a","Condition":{"Bool":{"k":"true"}}}]}'}
  sent: {policy: '{"Statement":[{"Effect":"Allow","Action":"a"},{"Effect":"Allow","Action":"a","Condition":{"Bool":{"k":"true"}}}]}'}

- name: a statement is found in IAM's spelling
  kind: Key
  rules: undeclared(spec.policy)
  declared: {policy: '{"Statement":{"Effect":"allow","Principal":{"AWS":["111122223333"]},"Action":["b","a"],"Condition":{"Bool":{"k":true}}}}'}
  live: {policy: '{"Statement":[{"Sid":"","Effect":"Allow","Principal":{"AWS":"arn:aws:iam::111122223333:root"},"Action":["a","b"],"Condition":{"Bool":{"k":"true"}}},{"Effect":"Deny","Action":"c"}]}'}

- name: an ignored principal does not follow a name to other rights
  kind: Key
  rules: spec.policy.@json.Statement[*].Principal.Service
  declared: {policy: '{"Statement":[{"Sid":"New","Effect":"Allow","Principal":{"AWS":"a"},"Action":"kms:*"}]}'}
  live: {policy: '{"Statement":[{"Sid":"Old","Effect":"Allow","Principal":{"AWS":"a","Service":"logs"},"Action":"kms:Decrypt"}]}'}
  sent: {policy: '{"Statement":[{"Sid":"New","Effect":"Allow","Principal":{"AWS":"a"},"Action":"kms:*"},{"Sid":"Old","Effect":"Allow","Principal":{"Service":"logs"},"Action":"kms:Decrypt"}]}'}

- name: a key without a declared policy is sent without one
  kind: Key
  rules: spec.policy.@json.Statement[Sid=Org*]
  declared: {description: new}
  live: {description: old, policy: '{"Statement":[{"Sid":"Root","Effect":"Allow"},{"Sid":"Org","Effect":"Allow"}]}'}
  sent: {description: new, policy: null}

- name: an ignored member makes no stub of a document
  kind: Queue
  rules: spec.redrivePolicy.@json.maxReceiveCount
  declared: {delaySeconds: "1"}
  live: {delaySeconds: "2", redrivePolicy: '{"deadLetterTargetArn":"q","maxReceiveCount":5}'}
  sent: {redrivePolicy: null}

- name: a new document starts from its declared value
  kind: Queue
  rules: spec.redrivePolicy.@json.maxReceiveCount
  declared: {redrivePolicy: '{"deadLetterTargetArn":"q","maxReceiveCount":5}'}
  live: {}
  sent: {redrivePolicy: '{"deadLetterTargetArn":"q","maxReceiveCount":5}'}

- name: a quoted key after a dot
  kind: Queue
  rules: spec.policy.@json.Statement[Condition.StringEquals."aws:Source.Account"=1*]
  declared: {policy: '{"Statement":[{"Effect":"Allow","Action":"a"}]}'}
  live: {policy: '{"Statement":[{"Effect":"Allow","Action":"a"},{"Effect":"Allow","Action":"b","Condition":{"StringEquals":{"aws:Source.Account":["2","12"]}}}]}'}

- name: a selector knows an account by its root
  kind: Key
  rules: spec.policy.@json.Statement[Principal.AWS="arn:aws:iam::444455556666:root"]
  declared: {policy: '{"Statement":[{"Effect":"Allow","Action":"a"}]}'}
  live: {policy: '{"Statement":[{"Effect":"Allow","Action":"a"},{"Effect":"Allow","Action":"b","Principal":{"AWS":"444455556666"}}]}'}

- name: a queue under someone else's key is not also sent its own encryption
  kind: Queue
  rules: spec.kmsMasterKeyID
  declared: {delaySeconds: "1", sqsManagedSSEEnabled: "true"}
  live: {delaySeconds: "2", sqsManagedSSEEnabled: "false", kmsMasterKeyID: k}
  sent: {delaySeconds: "1", sqsManagedSSEEnabled: "false", kmsMasterKeyID: k}

- name: an ignored member keeps no choice that the declared one excludes
  kind: Bucket
  rules: spec.website.redirectAllRequestsTo.protocol
  declared: {name: b, website: {indexDocument: {suffix: i}}}
  live: {name: b, website: {redirectAllRequestsTo: {hostName: h, protocol: https}}}
  sent: {website: {indexDocument: {suffix: i}}}

- name: an ignored forward is not sent beside another target group
  kind: Rule
  rules: spec.actions[*].forwardConfig
  declared: {priority: 2, actions: [{type: forward, targetGroupARN: blue}]}
  live: {priority: 1, actions: [{type: forward, targetGroupARN: green, forwardConfig: {targetGroups: [{targetGroupARN: green, weight: 1}]}}]}
  sent: {actions: [{type: forward, targetGroupARN: green, forwardConfig: {targetGroups: [{targetGroupARN: green, weight: 1}]}}]}

- name: a default on a target's port pairs
  kind: TargetGroup
  rules: default(spec.targets[*].port, 80), undeclared(spec.targets)
  declared: {targets: [{id: i-1}]}
  live: {targets: [{id: i-1, port: 81}, {id: i-1, port: 80}]}

- name: an undeclared member of a nameless rule does not hide a second declared one
  kind: Bucket
  rules: undeclared(spec.cors)
  declared: {name: b, cors: {corsRules: [{allowedMethods: [GET]}, {allowedMethods: [GET], maxAgeSeconds: 5}]}}
  live: {name: b, cors: {corsRules: [{id: x, allowedMethods: [GET], maxAgeSeconds: 5}]}}
  sent: {cors: {corsRules: [{allowedMethods: [GET]}, {id: x, allowedMethods: [GET], maxAgeSeconds: 5}]}}

- name: a statement with an ignored principal is found in another order
  kind: Queue
  rules: spec.policy.@json.Statement[*].Principal.AWS["org-*"]
  declared: {policy: '{"Statement":[{"Effect":"Allow","Principal":{"Service":"s"},"Action":["a","b"]}]}'}
  live: {policy: '{"Statement":{"Effect":"Allow","Principal":{"Service":["s"],"AWS":"org-1"},"Action":["b","a"]}}'}

- name: a permission that only stands for ignored grants is no drift
  kind: SecurityGroup
  rules: spec.ingressRules[*].ipRanges
  declared: {ingressRules: [{ipProtocol: tcp, fromPort: 80, toPort: 80}]}
  live: {ingressRules: [{ipProtocol: tcp, fromPort: 80, toPort: 80, ipRanges: [{cidrIP: 10.1.0.0/16}]}]}

- name: a range of ports selects grants
  kind: SecurityGroup
  rules: spec.ingressRules[fromPort>=30000,toPort<32768]
  declared: {}
  live: {ingressRules: [{ipProtocol: "-1", ipRanges: [{cidrIP: 10.1.0.0/16}]}, {ipProtocol: tcp, fromPort: 30000, toPort: 30001, ipRanges: [{cidrIP: 10.1.0.0/16}]}]}
  sent: {ingressRules: [{ipProtocol: tcp, fromPort: 30000, toPort: 30001, ipRanges: [{cidrIP: 10.1.0.0/16}]}]}

- name: a new policy keeps its version when that is ignored
  kind: Queue
  rules: spec.policy.@json.Version
  declared: {policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"a"}]}'}
  live: {}
  sent: {policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"a"}]}'}

- name: an ignored version keeps no policy
  kind: Queue
  rules: spec.policy.@json.Version
  declared: {}
  live: {policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"a"}]}'}
  sent: {policy: null}

- name: a grant that names no group is the group's own
  kind: SecurityGroup
  rules: spec.ingressRules[*].ipRanges[description=lb-*]
  declared: {ingressRules: [{ipProtocol: "-1", userIDGroupPairs: [{description: self}]}]}
  live: {ingressRules: [{ipProtocol: "-1", userIDGroupPairs: [{description: self, groupID: sg-self, userID: "111122223333"}]}]}

- name: a reference to the group itself is its own grant
  kind: SecurityGroup
  rules: undeclared(spec.ingressRules)
  declared: {ingressRules: [{ipProtocol: "-1", userIDGroupPairs: [{groupID: sg-self, groupRef: {from: {name: subject}}}]}]}
  live: {ingressRules: [{ipProtocol: "-1", userIDGroupPairs: [{groupID: sg-self, userID: "111122223333"}, {groupID: sg-2}]}]}

- name: an unresolved reference is not taken for the group itself
  kind: SecurityGroup
  rules: undeclared(spec.ingressRules)
  declared: {ingressRules: [{ipProtocol: "-1", userIDGroupPairs: [{description: peer, groupRef: {from: {name: peer}}}]}]}
  live: {ingressRules: [{ipProtocol: "-1", userIDGroupPairs: [{groupID: sg-self}]}]}
  sent: {ingressRules: [{ipProtocol: "-1", userIDGroupPairs: [{description: peer, groupRef: {from: {name: peer}}}, {groupID: sg-self}]}]}
