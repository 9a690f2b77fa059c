# A deploy tool shifts traffic between the two target groups. Give your own load balancer.
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: Listener
metadata:
  name: web
  annotations:
    services.k8s.aws/ignore-fields: spec.defaultActions[*].forwardConfig.targetGroups[*].weight
spec:
  loadBalancerARN: arn:aws:elasticloadbalancing:us-west-2:111122223333:loadbalancer/app/web/0000000000000000
  port: 80
  protocol: HTTP
  defaultActions:
    - type: forward
      forwardConfig:
        targetGroups:
          - {targetGroupRef: {from: {name: blue}}, weight: 100}
          - {targetGroupRef: {from: {name: green}}, weight: 0}
