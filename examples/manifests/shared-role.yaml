# The organisation attaches policies of its own to this role, and an operator may raise its session limit.
# Both stay. A policy that you drop from the spec is still detached, and a limit that you edit is still applied.
apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata:
  name: app
  annotations:
    services.k8s.aws/ignore-fields: |
      undeclared(spec.policies)
      onchange(spec.maxSessionDuration)
spec:
  name: app
  description: Runs the app
  path: /
  maxSessionDuration: 3600
  assumeRolePolicyDocument: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"ec2.amazonaws.com"},"Action":"sts:AssumeRole"}]}'
  policies:
    - arn:aws:iam::111122223333:policy/read
    - arn:aws:iam::111122223333:policy/admin
