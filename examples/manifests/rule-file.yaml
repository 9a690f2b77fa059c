# Rules for every controller that mounts this. See docs/rule-file.md.
apiVersion: v1
kind: ConfigMap
metadata:
  name: ack-ignore-fields
data:
  ignore-fields.yaml: |
    entries:
      - name: tag policy
        rules:
          - tag(org:*)
      - name: deploy tool
        kinds: [elbv2/Listener]
        selector:
          matchLabels: {rollout: blue-green}
        rules: spec.defaultActions[*].forwardConfig.targetGroups[*].weight
