# More stories, in the form of stories.yaml, which also know:
#
#   unsynced       each Update sets Synced=False, and returns no error
#   unimplemented  each Update is refused as terminal, as for a kind that has none
#   generates      fields that AWS makes up in Create, which must then be stored
#   restarting     run with restarts only, so the controller is down while each step is made
#   answers        run only with a Create and an Update that answer with AWS's form. Other stories with `keeps`, here and
#                  in stories.yaml, are also run as `quiet`, which histories.yaml describes.
#
#   interrupt      the next step follows after one reconcile
#   save, restore  the user keeps a copy of the annotations, and applies that copy again

- name: a creation ends though every Update sets Synced=False
  kind: Role
  rules: spec.policies, spec.maxSessionDuration
  unsynced: true
  later: [policies]
  steps:
    - {declare: {policies: [app], maxSessionDuration: 3600}, aws: {policies: [app]}, updates: 1}
    - {outsider: {policies: [org-guard], maxSessionDuration: 5000}, updates: 0}

- name: a creation ends though the kind has no Update
  kind: Role
  rules: spec.description, spec.maxSessionDuration
  unimplemented: true
  keeps: [{field: description, sent: "8.0", reads: 8.0.35}]
  steps:
    - {declare: {description: "8.0", maxSessionDuration: 3600}}
    - {outsider: {maxSessionDuration: 5000}, updates: 0}

- name: a creation ends though tags come back shuffled
  kind: Role
  rules: spec.tags, spec.description, spec.maxSessionDuration
  shuffle: true
  keeps: [{field: description, sent: "8.0", reads: 8.0.35}]
  steps:
    - declare: {description: "8.0", maxSessionDuration: 3600, tags: [{key: a, value: "1"}, {key: b, value: "2"}, {key: c, value: "3"}, {key: d, value: "4"}]}
      updates: 2
    - {outsider: {maxSessionDuration: 5000}, updates: 0}

- name: a creation is whole though each Update applies one field
  kind: Role
  rules: spec.description, spec.policies, spec.maxSessionDuration
  oneChange: true
  async: true
  later: [description, policies, maxSessionDuration]
  steps:
    - {declare: &whole {description: a, policies: [app], maxSessionDuration: 3600}, aws: *whole, updates: 3}
    - {outsider: {maxSessionDuration: 5000}, updates: 0}

- name: a value that has landed is ceded while the creation goes on
  kind: Role
  rules: spec.policies, spec.maxSessionDuration
  later: [policies]
  steps:
    - {declare: {policies: [app], maxSessionDuration: 3600}, fails: before}
    - {outsider: {maxSessionDuration: 5000}, aws: {policies: [app], maxSessionDuration: 5000}}

- name: an edit during the creation is applied
  kind: Role
  rules: spec.policies
  later: [policies]
  steps:
    - {declare: {policies: [app]}, interrupt: true}
    - {declare: {policies: [app, logs]}, aws: {policies: [app, logs]}}
    - {declare: {policies: [other]}, updates: 0}

- name: a copy saved during the creation does not start it again
  kind: Role
  rules: spec.maxSessionDuration
  steps:
    - {declare: {maxSessionDuration: 3600}, interrupt: true}
    - {save: true}
    - {outsider: {maxSessionDuration: 5000}, updates: 0}
    - {restore: true, aws: {maxSessionDuration: 5000}, updates: 0}

- name: a lost record applies no edit again
  kind: Role
  rules: onchange(spec.maxSessionDuration)
  steps:
    - {declare: {maxSessionDuration: 3600}}
    - {outsider: {maxSessionDuration: 5000}, forget: true, updates: 0}
    - {declare: {maxSessionDuration: 7200}, aws: {maxSessionDuration: 7200}, updates: 1}

- name: a removed policy leaves no stub
  kind: Queue
  rules: undeclared(spec.policy)
  steps:
    - declare: {policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":"*","Action":"sqs:SendMessage","Resource":"q"}]}'}
    - {declare: {policy: null}, sent: {policy: null}, aws: {policy: null}, updates: 1}

- name: a removed redrive policy leaves no stub
  kind: Queue
  rules: undeclared(spec.redrivePolicy.@json)
  steps:
    - declare: {redrivePolicy: '{"deadLetterTargetArn":"dead","maxReceiveCount":5}'}
    - {declare: {redrivePolicy: null}, sent: {redrivePolicy: null}, updates: 1}

- name: an identifier that AWS generates is stored under a rule for the whole spec
  kind: Role
  rules: spec
  generates: {name: role-1}
  steps:
    - {declare: {description: a}, updates: 0}
    - {outsider: {description: b}, updates: 0}

- name: an identifier that AWS generates is stored under undeclared
  kind: Role
  rules: undeclared(spec)
  generates: {name: role-1}
  steps:
    - {declare: {description: a}, updates: 0}
    - {declare: {description: b}, aws: {name: role-1, description: b}, updates: 1}

- name: a rule that is added later starts from the present spec, if the controller was down
  kind: Role
  restarting: true
  found: {policies: [app, logs]}
  steps:
    - {declare: {policies: [app, logs]}, updates: 0}
    - {rules: undeclared(spec.policies), declare: {policies: [app]}, updates: 0}
    - {declare: {policies: [web]}, aws: {policies: [web, logs]}, updates: 1}

- name: an element is handed over under a bare path, and stays in AWS
  kind: Role
  rules: undeclared(spec.policies)
  steps:
    - {declare: {policies: [app, logs]}}
    - {rules: 'undeclared(spec.policies), spec.policies["logs"]', declare: {policies: [app]}, updates: 0}
    - {rules: undeclared(spec.policies), aws: {policies: [app, logs]}, updates: 0}

- name: a grant is the user's however EC2 spells it
  kind: SecurityGroup
  rules: undeclared(spec.ingressRules)
  shuffle: true
  steps:
    - declare:
        ingressRules:
          - &ssh {ipProtocol: tcp, fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 10.0.0.0/8}]}
          - {ipProtocol: "6", fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 192.168.1.7/24}]}
          - {ipProtocol: "-1", fromPort: -1, toPort: -1, userIDGroupPairs: [{description: self}]}
      updates: 0
    - outsider:
        ingressRules:
          - {ipProtocol: tcp, fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 10.0.0.0/8}, {cidrIP: 192.168.1.0/24}, {cidrIP: 172.16.0.0/12}]}
          - {ipProtocol: "-1", userIDGroupPairs: [{description: self}, {groupID: sg-theirs}]}
      updates: 0
    - declare: {ingressRules: [*ssh]}
      aws:
        ingressRules:
          - {ipProtocol: tcp, fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 10.0.0.0/8}, {cidrIP: 172.16.0.0/12}]}
          - {ipProtocol: "-1", userIDGroupPairs: [{groupID: sg-theirs, userID: "111122223333"}]}
      updates: 1

- name: a route changes its target, goes, and is then anyone's
  kind: RouteTable
  rules: undeclared(spec.routes)
  shuffle: true
  steps:
    - declare: {routes: [{destinationCIDRBlock: 0.0.0.0/0, natGatewayID: nat-1}, {destinationIPv6CIDRBlock: "::/0", egressOnlyInternetGatewayID: e-1}]}
    - outsider: {routes: [{destinationCIDRBlock: 0.0.0.0/0, natGatewayID: nat-1}, &v6 {destinationIPv6CIDRBlock: "::/0", egressOnlyInternetGatewayID: e-1}, &their {destinationPrefixListID: pl-1, gatewayID: vpce-1}]}
      updates: 0
    - declare: {routes: [{destinationCIDRBlock: 0.0.0.0/0, transitGatewayID: tgw-1}, *v6]}
      aws: {routes: [{destinationCIDRBlock: 0.0.0.0/0, transitGatewayID: tgw-1}, *v6, *their]}
      updates: 1
    - declare: {routes: null}
      aws: {routes: [*their]}
      updates: 1
    - outsider: {routes: [*their, *v6]}
      updates: 0

- name: onchange on routes keeps a failover, and applies an edit of another route
  kind: RouteTable
  rules: onchange(spec.routes)
  steps:
    - declare: {routes: [{destinationCIDRBlock: 0.0.0.0/0, natGatewayID: nat-1}, {destinationCIDRBlock: 10.1.0.0/16, transitGatewayID: t-1}]}
    - outsider: {routes: [{destinationCIDRBlock: 0.0.0.0/0, networkInterfaceID: eni-1}, {destinationCIDRBlock: 10.1.0.0/16, transitGatewayID: t-1}]}
      updates: 0
    - declare: {routes: [{destinationCIDRBlock: 0.0.0.0/0, natGatewayID: nat-1}, {destinationCIDRBlock: 10.1.0.0/16, transitGatewayID: t-2}]}
      aws: {routes: [{destinationCIDRBlock: 0.0.0.0/0, networkInterfaceID: eni-1}, {destinationCIDRBlock: 10.1.0.0/16, transitGatewayID: t-2}]}
      updates: 1
    - declare: {routes: [{destinationCIDRBlock: 0.0.0.0/0, natGatewayID: nat-2}, {destinationCIDRBlock: 10.1.0.0/16, transitGatewayID: t-2}]}
      aws: {routes: [{destinationCIDRBlock: 0.0.0.0/0, natGatewayID: nat-2}, {destinationCIDRBlock: 10.1.0.0/16, transitGatewayID: t-2}]}
      updates: 1

- name: onchange on the whole spec never fights
  kind: Role
  rules: onchange(spec)
  oneChange: true
  async: true
  steps:
    - declare: {description: a, maxSessionDuration: 3600, policies: [p, q], tags: [{key: k, value: v}], inlinePolicies: {one: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:*","Resource":"*"}]}'}}
    - outsider: {description: z, maxSessionDuration: 9, policies: [q, x], tags: [{key: k, value: w}, {key: o, value: o}], inlinePolicies: null}
      updates: 0
    - declare: {description: b, policies: [p, r], tags: [{key: k, value: v}, {key: m, value: m}]}
      aws: {description: b, maxSessionDuration: 9, policies: [x, r], tags: [{key: k, value: w}, {key: o, value: o}, {key: m, value: m}], inlinePolicies: null}
    - declare: {description: null, maxSessionDuration: null}
      aws: {description: null, maxSessionDuration: null}
    - outsider: {description: again}
      updates: 0

- name: an edit back to an earlier value is applied
  kind: Queue
  rules: onchange(spec.visibilityTimeout), undeclared(spec.tags)
  steps:
    - declare: {visibilityTimeout: "30", tags: {a: "1", b: "2"}}
    - outsider: {visibilityTimeout: "60", tags: {a: "9", b: "2", c: "3"}}
      aws: {visibilityTimeout: "60", tags: {a: "1", b: "2", c: "3"}}
    - declare: {visibilityTimeout: "60"}
      updates: 0
    - outsider: {visibilityTimeout: "90"}
      updates: 0
    - declare: {visibilityTimeout: "30", tags: {a: "1", c: "3"}}
      aws: {visibilityTimeout: "30", tags: {a: "1", c: "3"}}
    - declare: {tags: null}
      aws: {tags: null}

- name: one principal and one action leave a shared statement
  kind: Key
  rules: undeclared(spec.policy)
  steps:
    - declare: {policy: '{"Version":"2012-10-17","Statement":[{"Sid":"Use","Effect":"Allow","Principal":{"AWS":["a","b"]},"Action":["kms:Decrypt","kms:Encrypt"],"Resource":"*"}]}'}
    - outsider: {policy: '{"Version":"2012-10-17","Statement":[{"Sid":"Use","Effect":"Allow","Principal":{"AWS":["a","b","c"]},"Action":["kms:Decrypt","kms:Encrypt"],"Resource":"*"}]}'}
      updates: 0
    - declare: {policy: '{"Version":"2012-10-17","Statement":[{"Sid":"Use","Effect":"Allow","Principal":{"AWS":"a"},"Action":"kms:Decrypt","Resource":"*"}]}'}
      aws: {policy: '{"Version":"2012-10-17","Statement":[{"Sid":"Use","Effect":"Allow","Principal":{"AWS":["a","c"]},"Action":"kms:Decrypt","Resource":"*"}]}'}
    - declare: {policy: null}
      updates: 2

- name: lifecycle rules come and go beside someone else's
  kind: Bucket
  rules: undeclared(spec.lifecycle)
  steps:
    - declare: {lifecycle: {rules: [{id: logs, status: Enabled, filter: {prefix: logs/}, expiration: {days: 30}, transitions: [{days: 7, storageClass: GLACIER}]}]}}
    - outsider: {lifecycle: {rules: [&org {id: org, status: Enabled, abortIncompleteMultipartUpload: {daysAfterInitiation: 7}}, {id: logs, status: Enabled, filter: {prefix: logs/}, expiration: {days: 30}, transitions: [{days: 7, storageClass: GLACIER}]}]}}
      updates: 0
    - declare: {lifecycle: {rules: [&less {id: logs, status: Enabled, filter: {prefix: logs/}, transitions: [{days: 7, storageClass: GLACIER}]}]}}
      aws: {lifecycle: {rules: [*org, *less]}}
      updates: 1
    - declare: {lifecycle: null}
      aws: {lifecycle: {rules: [*org]}}
      updates: 1

- name: a CORS rule is edited beside someone else's
  kind: Bucket
  rules: undeclared(spec.cors)
  steps:
    - declare: {cors: {corsRules: [&m {allowedMethods: [GET], allowedOrigins: [a]}]}}
    - outsider: {cors: {corsRules: [*m, &t {allowedMethods: [GET], allowedOrigins: [b]}]}}
      updates: 0
    - declare: {cors: {corsRules: [&n {allowedMethods: [GET, PUT], allowedOrigins: [a]}]}}
      aws: {cors: {corsRules: [*n, *t]}}
      updates: 1

- name: a grant moves to another port, and another loses its description
  kind: SecurityGroup
  rules: onchange(spec.egressRules), undeclared(spec.ingressRules)
  steps:
    - declare: {ingressRules: [{ipProtocol: "6", fromPort: 80, toPort: 80, ipRanges: [{cidrIP: 10.0.0.0/8, description: a}], userIDGroupPairs: [{groupID: sg-9}]}], egressRules: [{ipProtocol: "-1", ipRanges: [{cidrIP: 0.0.0.0/0}]}]}
    - outsider: {egressRules: null}
      updates: 0
    - declare: {ingressRules: [{ipProtocol: tcp, fromPort: 80, toPort: 80, ipRanges: [{cidrIP: 10.0.0.0/8}]}, {ipProtocol: tcp, fromPort: 81, toPort: 81, userIDGroupPairs: [{groupID: sg-9}]}]}
      aws: {egressRules: null, ingressRules: [{ipProtocol: tcp, fromPort: 80, toPort: 80, ipRanges: [{cidrIP: 10.0.0.0/8}]}, {ipProtocol: tcp, fromPort: 81, toPort: 81, userIDGroupPairs: [{groupID: sg-9, userID: "111122223333"}]}]}
      updates: 1

- name: a target without a port goes, and its namesake on another port stays
  kind: TargetGroup
  rules: undeclared(spec.targets)
  keeps: [{field: targets, sent: [{id: i-1}], reads: [{id: i-1, port: 80}]}]
  steps:
    - declare: {port: 80, targets: [{id: i-1}]}
      updates: 0
    - outsider: {targets: [{id: i-1, port: 80}, {id: i-1, port: 81}, {id: i-2, port: 80}]}
      updates: 0
    - declare: {targets: null}
      aws: {targets: [{id: i-1, port: 81}, {id: i-2, port: 80}]}
      updates: 1

- name: learn on the whole spec learns each field by itself
  kind: Queue
  rules: learn(spec)
  answers: true
  keeps: [{field: visibilityTimeout, sent: null, reads: "30"}, {field: delaySeconds, sent: null, reads: "0"}]
  steps:
    - {declare: {queueName: q, maximumMessageSize: "1024"}, updates: 2}
    - {outsider: {maximumMessageSize: "2048"}, aws: {maximumMessageSize: "1024"}, updates: 1}
    - {declare: {delaySeconds: "5"}, aws: {delaySeconds: "5"}, updates: 1}
    - {declare: {delaySeconds: null}, aws: {delaySeconds: "0"}, updates: 3}
    - {outsider: {visibilityTimeout: "99"}, aws: {visibilityTimeout: "30"}, updates: 3}
    - {forget: true, updates: 2}

- name: a rule changes from a bare path to onchange and to undeclared
  kind: Role
  rules: spec.policies
  steps:
    - declare: {policies: [a, b]}
    - outsider: {policies: [b, x]}
    - {rules: onchange(spec.policies), updates: 0}
    - {declare: {policies: [a]}, aws: {policies: [x]}}
    - {rules: undeclared(spec.policies), aws: {policies: [a, x]}}
    - {rules: "undeclared(spec.policies), spec.description", declare: {policies: null}, aws: {policies: [x]}}

- name: an edit that failed is taken back, or overtaken
  kind: Role
  rules: undeclared(spec.policies), onchange(spec.description)
  steps:
    - declare: {policies: [a, b], description: one}
    - {declare: {policies: [a], description: two}, fails: after}
    - {declare: {policies: [a, b], description: one}, aws: {policies: [a, b], description: one}}
    - {outsider: {description: theirs}, updates: 0}
    - {declare: {policies: [a], description: two}, fails: before}
    - {declare: {policies: [c]}, aws: {policies: [c], description: two}}

- name: a group is added and removed under onchange weights
  kind: Listener
  rules: onchange(spec.defaultActions[*].forwardConfig.targetGroups[*].weight)
  steps:
    - declare: {defaultActions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: blue, weight: 90}, {targetGroupARN: green, weight: 10}]}}]}
    - outsider: {defaultActions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: blue, weight: 30}, {targetGroupARN: green, weight: 70}]}}]}
    - declare: {defaultActions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: red, weight: 5}, {targetGroupARN: green, weight: 10}]}}]}
      aws: {defaultActions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: red, weight: 5}, {targetGroupARN: green, weight: 70}]}}]}
      updates: 1

- name: an ACL entry is renumbered beside its namesake in the other direction
  kind: NetworkACL
  rules: undeclared(spec.entries)
  steps:
    - declare: {entries: [&in {ruleNumber: 100, egress: false, protocol: "6", ruleAction: allow, cidrBlock: 0.0.0.0/0, portRange: {from: 22, to: 22}}]}
    - outsider: {entries: [*in, &out {ruleNumber: 100, egress: true, protocol: "-1", ruleAction: deny, cidrBlock: 1.2.3.4/32}]}
      updates: 0
    - declare: {entries: [&moved {ruleNumber: 110, egress: false, protocol: "6", ruleAction: allow, cidrBlock: 0.0.0.0/0, portRange: {from: 22, to: 22}}]}
      aws: {entries: [*moved, *out]}
      updates: 1

- name: an inline policy that is dropped stays for a statement that someone added
  kind: Role
  rules: undeclared(spec.inlinePolicies)
  steps:
    - declare: {inlinePolicies: {mine: '{"Version":"2012-10-17","Statement":[{"Sid":"A","Effect":"Allow","Action":"s3:*","Resource":"*"}]}'}}
    - outsider: {inlinePolicies: {mine: '{"Version":"2012-10-17","Statement":[{"Sid":"A","Effect":"Allow","Action":"s3:*","Resource":"*"},{"Sid":"B","Effect":"Deny","Action":"iam:*","Resource":"*"}]}', theirs: &th '{"Version":"2012-10-17","Statement":[{"Effect":"Deny","Action":"ec2:*","Resource":"*"}]}'}}
      updates: 0
    - declare: {inlinePolicies: null}
      aws: {inlinePolicies: {mine: '{"Version":"2012-10-17","Statement":[{"Sid":"B","Effect":"Deny","Action":"iam:*","Resource":"*"}]}', theirs: *th}}
      updates: 1
