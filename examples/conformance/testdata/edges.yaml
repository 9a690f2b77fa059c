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
