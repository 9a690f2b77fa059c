# Another controller registers the targets, and AWS chooses the health checks. Give your own VPC.
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: TargetGroup
metadata:
  name: blue
  annotations:
    services.k8s.aws/ignore-fields: spec.targets, undeclared(spec)
spec: {name: blue, port: 80, protocol: HTTP, targetType: ip, vpcID: vpc-00000000}
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: TargetGroup
metadata:
  name: green
  annotations:
    services.k8s.aws/ignore-fields: spec.targets, undeclared(spec)
spec: {name: green, port: 80, protocol: HTTP, targetType: ip, vpcID: vpc-00000000}
