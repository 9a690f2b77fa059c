# Stories of edits that could get lost, in the form of histories.yaml and more-stories.yaml. They also know:
#
#   ownClient    the manager has a client of its own, so none of its calls is seen
#   inSteps      an Update moves this field by one minor version
#   oneElement   an Update removes or adds one element of this list
#   restless     each resync may write, since AWS never comes to agree
#
#   fails        `halfway`: the next Update's call that removes elements succeeds, and the one that adds some is refused.
#                Under `async` it returns that as a requeue.
#   advisory     the reason of the advisory after the step, or "" for none
#   atLeast      the fewest Updates that the step may take
#
# The kind Cluster stands in for EKS's.

# AWS refuses, or the controller waits.

- name: a grant whose revoke succeeds and whose authorise fails once is not lost
  kind: SecurityGroup
  rules: onchange(spec.ingressRules)
  steps:
    - declare: {ingressRules: [&open {ipProtocol: tcp, fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 0.0.0.0/0}]}]}
    - outsider: {ingressRules: [*open, &theirs {ipProtocol: tcp, fromPort: 443, toPort: 443, ipRanges: [{cidrIP: 10.9.0.0/16}]}]}
    - declare: {ingressRules: [&narrow {ipProtocol: tcp, fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 10.0.0.0/8}]}]}
      fails: halfway
      aws: {ingressRules: [*theirs]}
    - {aws: {ingressRules: [*narrow, *theirs]}, updates: 1}

- name: a grant that is revoked to get a new description is authorised again after a failure
  kind: SecurityGroup
  rules: onchange(spec.ingressRules)
  steps:
    - declare: {ingressRules: [{ipProtocol: tcp, fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 10.0.0.0/8, description: old}]}]}
    - declare: {ingressRules: &described [{ipProtocol: tcp, fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 10.0.0.0/8, description: new}]}]}
      fails: halfway
      aws: {ingressRules: null}
    - {aws: {ingressRules: *described}, updates: 1}

- name: a grant that is revoked to lose its description is authorised again after a failure
  kind: SecurityGroup
  rules: onchange(spec.ingressRules)
  steps:
    - declare: {ingressRules: *described}
    - {declare: {ingressRules: [*narrow]}, fails: halfway, aws: {ingressRules: null}}
    - {aws: {ingressRules: [*narrow]}, updates: 1}

- name: a grant is authorised again after a failure that the controller turns into a requeue
  kind: SecurityGroup
  rules: onchange(spec.ingressRules)
  async: true
  steps:
    - declare: {ingressRules: [*narrow]}
    - {declare: {ingressRules: *described}, fails: halfway, aws: {ingressRules: null}}
    - {aws: {ingressRules: *described}, updates: 1}

- name: SSH is narrowed though the controller waits, beside a stranger's grant
  kind: SecurityGroup
  rules: undeclared(spec.ingressRules)
  steps:
    - declare: {ingressRules: [*open]}
    - outsider: {ingressRules: [*open, *theirs]}
    - {declare: {ingressRules: [*narrow]}, waits: 12, for: 50, unsynced: true}
    - aws: {ingressRules: [*narrow, *theirs]}

- name: an edit that AWS refuses for twenty minutes is applied, whoever moves the value meanwhile
  like: DynamoDB's capacity during a LimitExceededException
  kind: Role
  rules: onchange(spec.maxSessionDuration)
  steps:
    - declare: {maxSessionDuration: 3600}
    - {declare: {maxSessionDuration: 7200}, busy: 130, for: 300, unsynced: true}
    - {outsider: {maxSessionDuration: 4000}, for: 900, unsynced: true}
    - aws: {maxSessionDuration: 7200}

- name: drift whose correction AWS refuses is not learnt
  kind: Role
  rules: learn(spec.description)
  steps:
    - declare: {description: ours}
    - {outsider: {description: theirs}, busy: 5, aws: {description: ours}}

- name: a creation stays unsynced while AWS refuses what Create left out
  kind: Role
  rules: spec.policies
  later: [policies]
  steps:
    - {declare: {policies: [app]}, busy: 7, for: 45, unsynced: true}
    - aws: {policies: [app]}
    - {outsider: {policies: [org-guard]}, updates: 0}

- name: a creation is not Synced before what Create left out has been applied
  kind: Role
  rules: undeclared(spec.policies)
  later: [policies]
  steps:
    - {declare: {policies: [app]}, interrupt: true, unsynced: true}
    - aws: {policies: [app]}

- name: a manager with a client of its own applies a secret once
  kind: Role
  rules: writeonly(spec.description)
  ownClient: true
  keeps: &secrets [{field: description, sent: first, reads: null}, {field: description, sent: second, reads: null}]
  steps:
    - {declare: {description: first}, updates: 0}
    - {declare: {description: second}, took: {description: second}, updates: 1}

# AWS takes an edit and does not follow, or the controller holds it back.

- name: an edit that AWS does not follow rests, is tried daily, and goes with later Updates
  kind: Role
  rules: onchange(spec.description)
  keeps: [{field: description, sent: b, reads: a}]
  steps:
    - declare: {description: a}
    - {declare: {description: b}, atLeast: 2, updates: 2, advisory: EditNotFollowed}
    - {days: 3, atLeast: 2, updates: 3, advisory: EditNotFollowed}
    - {declare: {path: /new/}, took: {description: b}, aws: {path: /new/}, advisory: EditNotFollowed}
    - {declare: {description: c}, aws: {description: c}, updates: 1, advisory: ""}

- name: a resting edit that is taken back is no longer tried
  kind: Role
  rules: learn(spec.description)
  keeps: [{field: description, sent: b, reads: a}]
  steps:
    - declare: {description: a}
    - {declare: {description: b}, updates: 2, advisory: EditNotFollowed}
    - {declare: {description: a}, updates: 0, advisory: ""}
    - {days: 2, updates: 0}

- name: an edit that is held back is reported, and stays due whoever moves the value
  kind: Role
  rules: onchange(spec.description)
  overlooks: {field: description, while: {path: /auto/}}
  steps:
    - declare: {description: "16.3", path: /auto/}
    - {declare: {description: "16.6"}, updates: 0, advisory: EditNotFollowed}
    - {outsider: {description: "16.4"}, days: 2, updates: 0, advisory: EditNotFollowed}
    - {declare: {path: /manual/}, aws: {description: "16.6"}, advisory: ""}

# Slow controllers.

- name: a version that moves in steps goes all the way
  kind: Cluster
  rules: onchange(spec.version)
  inSteps: version
  async: true
  steps:
    - declare: {version: "1.29"}
    - {declare: {version: "1.33"}, aws: {version: "1.33"}, updates: 4}
    - {outsider: {version: "1.34"}, updates: 0}

- name: a controller that changes one element an Update gets as many as it needs
  like: DynamoDB's indexes
  kind: Role
  rules: undeclared(spec.policies)
  oneElement: policies
  async: true
  steps:
    - declare: {policies: [a, b, c]}
    - outsider: {policies: [a, b, c, org-guard]}
    - {declare: {policies: [d, e, f]}, aws: {policies: [d, e, f, org-guard]}, updates: 6}

- name: a new secret is not used up by an Update that applies another field
  kind: Role
  rules: writeonly(spec.path)
  oneChange: true
  async: true
  keeps: [{field: path, sent: /first/, reads: null}, {field: path, sent: /second/, reads: null}]
  steps:
    - declare: {description: a, path: /first/}
    - {declare: {description: b, path: /second/}, aws: {description: b}, sent: {path: /second/}, atLeast: 2}

# Reads that lag.

- name: an edit under a minute's lag is sent once, and is not reported
  kind: Queue
  rules: onchange(spec.visibilityTimeout)
  lag: 60
  quiet: true
  steps:
    - declare: {visibilityTimeout: "30"}
    - {declare: {visibilityTimeout: "45"}, aws: {visibilityTimeout: "45"}, updates: 1, advisory: ""}

- name: an element that is added under a minute's lag is sent once
  kind: Role
  rules: onchange(spec.policies)
  lag: 60
  quiet: true
  steps:
    - declare: {policies: [app]}
    - {declare: {policies: [app, logs]}, aws: {policies: [app, logs]}, updates: 1}

- name: a stranger's route to a destination that has just been given up stays
  kind: RouteTable
  rules: undeclared(spec.routes)
  steps:
    - declare: {routes: [{destinationCIDRBlock: 10.1.0.0/16, natGatewayID: nat-1}]}
    - {declare: {routes: null}, for: 20}
    - outsider: {routes: [&strangers {destinationCIDRBlock: 10.1.0.0/16, gatewayID: igw-1}]}
      declare: {routes: [&added {destinationCIDRBlock: 10.2.0.0/16, natGatewayID: nat-1}]}
      aws: {routes: [*strangers, *added]}

- name: a value that is taken back before reads show it is restored without a resync
  kind: Queue
  rules: onchange(spec.visibilityTimeout)
  lag: 60
  quiet: true
  steps:
    - declare: {visibilityTimeout: "30"}
    - {declare: {visibilityTimeout: "45"}, for: 10}
    - {declare: {visibilityTimeout: "30"}, aws: {visibilityTimeout: "30"}}

- name: an edit that is taken back is applied though a stale read already shows it
  kind: Role
  rules: undeclared(spec.policies)
  steps:
    - declare: {policies: [app]}
    - {declare: {policies: [app, admin]}, for: 20}
    - {declare: {policies: [app]}, stale: 1, aws: {policies: [app]}}

- name: one stale read does not bring an old value back
  kind: Role
  rules: onchange(spec.maxSessionDuration)
  steps:
    - declare: {description: a, maxSessionDuration: 3600}
    - {declare: {maxSessionDuration: 7200}, for: 20}
    - {declare: {description: b}, stale: 1, aws: {description: b, maxSessionDuration: 7200}}

- name: nor a removed statement that a bare path has come to cover
  kind: Queue
  rules: undeclared(spec.policy)
  steps:
    - declare:
        policy: >-
          {"Statement":[{"Sid":"App","Effect":"Allow","Principal":"*","Action":"sqs:Send*","Resource":"q"},
          {"Sid":"OrgAudit","Effect":"Allow","Principal":"*","Action":"sqs:Get*","Resource":"q"}]}
    - declare: {policy: &onlyApp '{"Statement":[{"Sid":"App","Effect":"Allow","Principal":"*","Action":"sqs:Send*","Resource":"q"}]}'}
      for: 20
    - rules: spec.policy.@json.Statement[Sid=Org*]
      declare: {delaySeconds: "5"}
      stale: 1
      aws: {delaySeconds: "5", policy: *onlyApp}

- name: a statement under a bare path is taken back during the creation
  kind: Queue
  rules: spec.policy.@json.Statement[Sid=Org*], spec.delaySeconds
  later: [delaySeconds]
  steps:
    - declare:
        delaySeconds: "5"
        policy: >-
          {"Statement":[{"Sid":"App","Effect":"Allow","Principal":"*","Action":"sqs:Send*","Resource":"q"},
          {"Sid":"OrgAudit","Effect":"Allow","Principal":"*","Action":"sqs:Get*","Resource":"q"}]}
      busy: 3
      for: 5
    - {declare: {policy: *onlyApp}, aws: {delaySeconds: "5"}}

- name: so is a whole policy
  kind: Queue
  rules: spec.policy, spec.delaySeconds
  later: [delaySeconds]
  steps:
    - {declare: {delaySeconds: "5", policy: *onlyApp}, busy: 3, for: 5}
    - {declare: {policy: null}, aws: {delaySeconds: "5"}}

- name: the third of three quick edits wins
  kind: Role
  rules: onchange(spec.description)
  lag: 30
  quiet: true
  steps:
    - declare: {description: a}
    - {declare: {description: b}, for: 20}
    - {declare: {description: c}, for: 15}
    - {declare: {path: /new/}, aws: {description: c, path: /new/}}

# Rules and records that come and go.

- name: SSH is narrowed in the commit that adds the rule
  kind: SecurityGroup
  running: true
  steps:
    - declare: {ingressRules: [*open]}
    - rules: undeclared(spec.ingressRules)
      declare: {ingressRules: [*narrow]}
      outsider: {ingressRules: [*open, *theirs]}
      aws: {ingressRules: [*narrow, *theirs]}

- name: what ACK alone added since the last resync is removed in the commit that adds the rule
  kind: Role
  running: true
  steps:
    - declare: {policies: [app]}
    - {declare: {policies: [app, admin]}, for: 600}
    - {rules: undeclared(spec.policies), declare: {policies: [app]}, aws: {policies: [app]}}

- name: a first rule arrives while AWS still refuses an edit
  kind: Role
  running: true
  steps:
    - declare: {policies: [app, admin]}
    - {declare: {policies: [app]}, busy: 3, for: 15}
    - {rules: undeclared(spec.policies), aws: {policies: [app]}}

- name: a rule for one more field and an edit of it arrive while the controller is down
  kind: Role
  rules: spec.description
  steps:
    - declare: {policies: [app, admin]}
    - {rules: 'spec.description, undeclared(spec.policies)', declare: {policies: [app]}, aws: {policies: [app]}}

- name: an exported manifest brings an edit, and undoes nothing
  kind: Role
  rules: undeclared(spec.policies), onchange(spec.maxSessionDuration)
  running: true
  steps:
    - declare: {policies: [app], maxSessionDuration: 3600}
    - save: true
    - declare: {policies: [app, admin], maxSessionDuration: 7200}
    - outsider: {policies: [app, admin, org-guard], maxSessionDuration: 5000}
    - {restore: true, declare: {policies: [app]}, aws: {policies: [app, org-guard], maxSessionDuration: 5000}}

- name: taking a rule away corrects the drift that it ignored, and no more
  kind: Role
  rules: undeclared(spec.policies)
  steps:
    - declare: {policies: [app]}
    - outsider: {policies: [app, org-guard]}
    - {rules: "", aws: {policies: [app]}, updates: 1}

- name: a secret is not sent again when another rule comes or goes
  kind: Role
  rules: writeonly(spec.description)
  keeps: *secrets
  steps:
    - {declare: {description: first}, updates: 0}
    - {rules: 'writeonly(spec.description), onchange(spec)', updates: 0}
    - {rules: writeonly(spec.description), updates: 0}

- name: an edit under a bare path is not applied by a later rule
  kind: Role
  rules: spec.description
  steps:
    - declare: {description: a}
    - {declare: {description: b}, updates: 0}
    - {rules: onchange(spec.description), aws: {description: a}, updates: 0}

# Forms.

- name: someone else's statement is never learnt under format
  kind: Queue
  rules: format(spec.policy)
  keeps:
    - field: policy
      sent: &own '{"Version":"2012-10-17","Statement":[{"Sid":"Own","Effect":"Allow","Action":"sqs:SendMessage"}]}'
      reads: &shared '{"Version":"2012-10-17","Statement":[{"Sid":"Own","Effect":"Allow","Action":"sqs:SendMessage"},{"Sid":"Theirs","Effect":"Allow","Action":"sqs:*"}]}'
  found: {policy: *shared}
  restless: true
  steps:
    - {declare: {policy: *own}, advisory: DriftReturns}
    - {days: 1, atLeast: 2, advisory: DriftReturns}

- name: a form that only reads show is put to the test once a day
  kind: Role
  rules: learn(spec.description)
  quiet: true
  keeps: [{field: description, sent: "8.0", reads: 8.0.35}]
  found: {description: 8.0.35}
  steps:
    - {declare: {description: "8.0"}, updates: 2, advisory: FormLearnt}
    - {days: 3, atLeast: 2, updates: 3}

- name: an edit that AWS answers in its own form costs one Update
  kind: Role
  rules: learn(spec.description)
  answers: true
  keeps: [{field: description, sent: "8.0", reads: 8.0.35}, {field: description, sent: "8.4", reads: 8.4.2}]
  steps:
    - {declare: {description: "8.0"}, updates: 0}
    - {declare: {description: "8.4"}, aws: {description: 8.4.2}, updates: 1}
    - {days: 2, updates: 0}
    - {outsider: {description: 8.0.35}, aws: {description: 8.4.2}, updates: 1}

- name: a default that Create answered with costs no Update, and goes with an edit
  like: a new RDS instance
  kind: Queue
  rules: onchange(spec.maximumMessageSize), learn(spec)
  answers: true
  oneChange: true
  keeps: [{field: visibilityTimeout, sent: null, reads: "30"}, {field: delaySeconds, sent: null, reads: "0"}]
  steps:
    - {declare: {queueName: q, maximumMessageSize: "1024"}, updates: 0}
    - {declare: {maximumMessageSize: "2048"}, sent: {maximumMessageSize: "2048", visibilityTimeout: "30", delaySeconds: "0"}, updates: 1}

- name: taking a rule away does not redeploy what only a hook can see
  like: a Lambda function whose code a pipeline deploys
  kind: TargetGroup
  rules: spec.matcher, undeclared(spec)
  unread: [matcher]
  answers: true
  keeps: [{field: healthCheckPath, sent: null, reads: /}]
  steps:
    - {declare: {matcher: {httpCode: "200"}}, updates: 0}
    - {outsider: {matcher: {httpCode: "299"}}, updates: 0}
    - {rules: spec.matcher, aws: {matcher: {httpCode: "299"}}, updates: 0}
