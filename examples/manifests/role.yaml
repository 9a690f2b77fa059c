# The organisation tags this role and attaches a guard-rail policy, and an inventory tool writes its description.
apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata:
  name: app
  annotations:
    services.k8s.aws/ignore-fields: |
      spec.description
      spec.tags[key=org:*]
      spec.policies["arn:*:policy/org-*"]
spec:
  name: app
  description: Runs the app
  path: /
  maxSessionDuration: 3600
  assumeRolePolicyDocument: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"ec2.amazonaws.com"},"Action":"sts:AssumeRole"}]}'
  tags:
    - {key: team, value: payments}
