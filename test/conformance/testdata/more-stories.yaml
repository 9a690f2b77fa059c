# More stories, in the form of stories.yaml, which also know:
#
#   unsynced       each Update sets Synced=False, and returns no error
#   unimplemented  each Update is refused as terminal, as for a kind that has none
#   generates      fields that AWS makes up in Create, which must then be stored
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

- name: a rule that is added later starts from the present spec
  kind: Role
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
