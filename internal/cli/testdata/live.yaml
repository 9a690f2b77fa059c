apiVersion: test.services.k8s.aws/v1alpha1
kind: Queue
metadata:
  name: jobs
spec:
  description: "2027-01-01"
  delay: 0
  tags:
    - {key: team, value: a}
    - {key: "org:owner", value: "<x>\e"}
