# A role as version d44d463 left it on kube-apiserver, between its Create and its first Update. Only managedFields is left out.
metadata:
  annotations:
    services.k8s.aws/ignore-fields: spec.inlinePolicies, spec.description
    services.k8s.aws/ignore-fields-creating: 1193325f-7fd0-478c-9f55-4dbe8b725034
  creationTimestamp: "2027-01-04T11:49:27Z"
  finalizers:
  - finalizers.iam.services.k8s.aws/Role
  generation: 1
  name: unfinished-0
  namespace: test-2
  resourceVersion: "487"
  uid: 1193325f-7fd0-478c-9f55-4dbe8b725034
spec:
  assumeRolePolicyDocument: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"ec2.amazonaws.com"},"Action":"sts:AssumeRole"}]}'
  description: Runs the app
  inlinePolicies:
    own: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:GetObject","Resource":"*"}]}'
  maxSessionDuration: 3600
  name: test-2-unfinished-0
  path: /
  tags:
  - key: team
    value: payments
status:
  ackResourceMetadata:
    arn: arn:aws:iam::123456789012:role/test-2-unfinished-0
    ownerAccountID: "123456789012"
    partition: aws
    region: us-west-2
  conditions:
  - message: 'api error Throttling: UnknownError'
    status: "True"
    type: ACK.Recoverable
  - lastTransitionTime: "2027-01-04T11:49:31Z"
    message: Unable to determine if desired resource state matches latest observed
      state
    observedGeneration: 1
    reason: 'operation error IAM: PutRolePolicy, exceeded maximum number of attempts,
      1, https response error StatusCode: 400, RequestID: , api error Throttling:
      UnknownError'
    status: Unknown
    type: ACK.ResourceSynced
  - lastTransitionTime: "2027-01-04T11:49:31Z"
    message: 'api error Throttling: UnknownError'
    observedGeneration: 1
    reason: ACK.Recoverable
    status: "False"
    type: Ready
  createDate: "2027-01-04T11:49:29Z"
  roleID: AROARZPUZDIKPZ5RYQOPE
  roleLastUsed: {}
