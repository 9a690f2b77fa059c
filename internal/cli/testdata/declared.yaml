apiVersion: test.services.k8s.aws/v1alpha1
kind: Queue
metadata:
  name: jobs
  annotations:
    services.k8s.aws/ignore-fields: |
      default(spec.delay, 0)
      spec.tags[key=org:*]
spec:
  description: "2027-01-01"
  tags:
    - {key: team, value: b}
