# The life of one resource, step by step, with the right answers. The values are made up. Each story is
# run with and without a restart of the controller between its steps.
#
#   kind, rules  as in cases.yaml
#   found        what AWS has at the start, for a resource created some time ago. Without it the first step creates.
#   keeps        AWS's own forms: where `field` is sent as `sent`, it is read back as `reads` (null: absent)
#   later        fields that Create leaves to an Update
#   async        each Update sets Synced=False and asks for a requeue
#   oneChange    each Update applies only one field
#   shuffle      each read gives the lists in another order
#
# A step does one or more of these. Fields are replaced whole, and null removes one.
#   declare      the user edits the spec
#   rules        the user edits the annotation
#   outsider     someone else changes AWS
#   forget       the annotations that the controller wrote are lost, as after `kubectl replace`
#   fails        the next Update fails `before` or `after` taking effect, and the next step follows at once
#
# After a step the resource comes to rest: Synced, no more Updates, no more writes to Kubernetes, the spec as declared.
#   aws          what AWS has then, in these fields (list order, and how grants are grouped, are free)
#   sent         what the step's last Update carried
#   updates      the most Updates that it may take

- name: own firewall rules come and go beside someone else's
  kind: SecurityGroup
  rules: undeclared(spec.ingressRules)
  steps:
    - declare: {ingressRules: [&web {ipProtocol: tcp, fromPort: 443, toPort: 443, ipRanges: [{cidrIP: 10.1.0.0/16}]}, {ipProtocol: tcp, fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 0.0.0.0/0}]}]}
      updates: 0
    - outsider: {ingressRules: [&shared {ipProtocol: tcp, fromPort: 443, toPort: 443, ipRanges: [{cidrIP: 10.1.0.0/16}, {cidrIP: 10.9.0.0/16}]}, {ipProtocol: tcp, fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 0.0.0.0/0}]}]}
      updates: 0
    - declare: {ingressRules: [*web, &ssh {ipProtocol: tcp, fromPort: 22, toPort: 22, ipRanges: [{cidrIP: 10.0.0.0/8}]}]}
      aws: {ingressRules: [*shared, *ssh]}
      updates: 1
    - declare: {ingressRules: [*ssh]}
      aws: {ingressRules: [{ipProtocol: tcp, fromPort: 443, toPort: 443, ipRanges: [{cidrIP: 10.9.0.0/16}]}, *ssh]}
      updates: 1

- name: a removed tag goes once, and is then anyone's
  from: hashicorp/terraform#24908
  kind: Role
  rules: undeclared(spec.tags)
  steps:
    - declare: {tags: [{key: team, value: a}, {key: tier, value: "1"}]}
    - outsider: {tags: [{key: team, value: a}, {key: tier, value: "1"}, {key: billing, value: "7"}]}
      updates: 0
    - declare: {tags: [{key: team, value: a}]}
      aws: {tags: [{key: team, value: a}, {key: billing, value: "7"}]}
      updates: 1
    - outsider: {tags: [{key: team, value: a}, {key: tier, value: "1"}]}
      updates: 0

- name: an edited statement without a Sid replaces itself, and no other
  kind: Queue
  rules: undeclared(spec.policy.@json.Statement)
  steps:
    - declare: {policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":"*","Action":"sqs:*","Resource":"q"}]}'}
    - outsider: {policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":"*","Action":"sqs:*","Resource":"q"},{"Effect":"Deny","Principal":"*","Action":"sqs:DeleteQueue","Resource":"q"}]}'}
      updates: 0
    - declare: {policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":"*","Action":"sqs:SendMessage","Resource":"q"}]}'}
      aws: {policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":"*","Action":"sqs:SendMessage","Resource":"q"},{"Effect":"Deny","Principal":"*","Action":"sqs:DeleteQueue","Resource":"q"}]}'}
    - declare: {policy: null}
      aws: {policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Deny","Principal":"*","Action":"sqs:DeleteQueue","Resource":"q"}]}'}

- name: what reached AWS just before a failure is still the user's
  kind: Role
  rules: undeclared(spec.policies)
  found: {policies: [app, org-guard]}
  steps:
    - declare: {policies: [app]}
      updates: 0
    - declare: {policies: [app, admin]}
      fails: after
    - declare: {policies: [app]}
      aws: {policies: [app, org-guard]}

- name: a lost record removes nothing, and is built again
  kind: Role
  rules: undeclared(spec.policies)
  steps:
    - declare: {policies: [app, logs]}
    - outsider: {policies: [app, logs, org-guard]}
    - forget: true
      updates: 0
    - declare: {policies: [app]}
      aws: {policies: [app, org-guard]}

- name: an edit of a ceded value is applied once
  from: aws-controllers-k8s/community#2835
  kind: Role
  rules: onchange(spec.maxSessionDuration)
  steps:
    - declare: {description: a, maxSessionDuration: 3600}
    - outsider: {maxSessionDuration: 5000}
      updates: 0
    - declare: {description: b}
      aws: {description: b, maxSessionDuration: 5000}
    - declare: {maxSessionDuration: 7200}
      aws: {maxSessionDuration: 7200}
      updates: 1
    - outsider: {maxSessionDuration: 5000}
      updates: 0

- name: only the weight that was edited is applied
  from: aws-controllers-k8s/community#2907
  kind: Listener
  rules: onchange(spec.defaultActions[*].forwardConfig.targetGroups[*].weight)
  steps:
    - declare: {defaultActions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: blue, weight: 90}, {targetGroupARN: green, weight: 10}]}}]}
    - outsider: {defaultActions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: blue, weight: 30}, {targetGroupARN: green, weight: 70}]}}]}
      updates: 0
    - declare: {defaultActions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: blue, weight: 90}, {targetGroupARN: green, weight: 0}]}}]}
      aws: {defaultActions: [{type: forward, forwardConfig: {targetGroups: [{targetGroupARN: blue, weight: 30}, {targetGroupARN: green, weight: 0}]}}]}

- name: AWS's form of an action is learnt, and edits, removals and drift still count
  from: aws-controllers-k8s/elbv2-controller#101
  kind: Rule
  rules: learn(spec.actions)
  keeps:
    - field: actions
      sent: &bare [{type: forward, targetGroupARN: blue}]
      reads: &filled [{type: forward, targetGroupARN: blue, forwardConfig: {targetGroupStickinessConfig: {enabled: false}, targetGroups: [{targetGroupARN: blue, weight: 1}]}}]
    - field: actions
      sent: &sticky [{type: forward, forwardConfig: {targetGroupStickinessConfig: {enabled: true, durationSeconds: 60}, targetGroups: [{targetGroupARN: blue}]}}]
      reads: &stuck [{type: forward, targetGroupARN: blue, forwardConfig: {targetGroupStickinessConfig: {enabled: true, durationSeconds: 60}, targetGroups: [{targetGroupARN: blue, weight: 1}]}}]
  steps:
    - {declare: {actions: *bare}, aws: {actions: *filled}, updates: 2}
    - {updates: 0}
    - {outsider: {actions: *stuck}, aws: {actions: *filled}, updates: 3}
    - {declare: {actions: *sticky}, aws: {actions: *stuck}, updates: 3}
    - {declare: {actions: *bare}, aws: {actions: *filled}, updates: 3}

- name: a rule never turns a removal that the controller cannot send into a loop
  kind: Queue
  rules: default(spec.visibilityTimeout, "30")
  found: {queueName: q, visibilityTimeout: "60"}
  keeps: [{field: visibilityTimeout, sent: null, reads: "60"}]
  steps:
    - {declare: {queueName: q}, updates: 3}
    - {declare: {visibilityTimeout: "45"}, aws: {visibilityTimeout: "45"}, updates: 1}

- name: a creation ends though every Update asks for a requeue and AWS respells a value
  from: aws-controllers-k8s/community#2380
  kind: Role
  rules: spec.description, spec.maxSessionDuration
  async: true
  keeps: [{field: description, sent: "8.0", reads: 8.0.35}]
  steps:
    - {declare: {description: "8.0", maxSessionDuration: 3600}, updates: 4}
    - {outsider: {maxSessionDuration: 5000}, updates: 0}

- name: a new secret alone is sent
  from: aws-controllers-k8s/community#1402
  kind: Role
  rules: writeonly(spec.description)
  keeps: [{field: description, sent: first, reads: null}, {field: description, sent: second, reads: null}]
  steps:
    - {declare: {description: first}, updates: 0}
    - {declare: {description: second}, fails: before}
    - {sent: {description: second}, updates: 1}
