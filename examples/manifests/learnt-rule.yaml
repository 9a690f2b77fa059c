# ELBv2 returns actions in another form than it is given: sorted, and with defaults filled in. The controller
# learns that form, and needs no code for it. An edit, a removal and someone else's change are still applied.
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: Rule
metadata:
  name: shop
  annotations:
    services.k8s.aws/ignore-fields: learn(spec.actions)
spec:
  listenerRef: {from: {name: web}}
  priority: 20
  conditions:
    - field: path-pattern
      pathPatternConfig: {values: ["/shop/*"]}
  actions:
    - type: forward
      forwardConfig:
        targetGroupStickinessConfig: {enabled: true, durationSeconds: 60}
        targetGroups:
          - targetGroupRef: {from: {name: green}}
          - targetGroupRef: {from: {name: blue}}
