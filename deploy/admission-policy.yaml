# Limits who may write ignore rules and their record on ACK resources. See docs/operating.md.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: ack-ignore-fields
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      # A group takes no pattern, so the first condition picks ACK's.
      - apiGroups: ["*"]
        apiVersions: ["*"]
        resources: ["*"]
        operations: [CREATE, UPDATE]
        scope: Namespaced
  matchConditions:
    - name: is-an-ack-resource
      expression: request.resource.group.endsWith('.services.k8s.aws')
    - name: is-not-being-deleted
      expression: oldObject == null || !has(oldObject.metadata.deletionTimestamp)
  variables:
    - name: before
      expression: "oldObject != null && has(oldObject.metadata.annotations) ? oldObject.metadata.annotations : {}"
    - name: after
      expression: "has(object.metadata.annotations) ? object.metadata.annotations : {}"
    - name: editedRules
      expression: >-
        ['services.k8s.aws/ignore-fields', 'services.k8s.aws/ignore-field-drift']
        .filter(key, variables.after[?key].orValue('') != variables.before[?key].orValue(''))
    # Dropping these is safe, and `kubectl replace` does it.
    - name: writtenRecords
      expression: >-
        ['services.k8s.aws/ignore-fields-applied', 'services.k8s.aws/ignore-fields-creating']
        .filter(key, key in variables.after && variables.after[?key] != variables.before[?key])
  validations:
    - expression: size(variables.editedRules) == 0 || authorizer.requestResource.check('ignore-fields').allowed()
      reason: Forbidden
      messageExpression: >-
        'to set, change or remove ' + variables.editedRules[0] + ' you need the RBAC verb ignore-fields on ' +
        request.resource.resource + '.' + request.resource.group
    # Every controller may write status already, so none needs a new permission.
    - expression: >-
        size(variables.writtenRecords) == 0 ||
        authorizer.group(request.resource.group).resource(request.resource.resource).subresource('status')
        .namespace(request.namespace).name(object.metadata.name).check('patch').allowed()
      reason: Forbidden
      messageExpression: "'only the controller writes ' + variables.writtenRecords[0] + '; take it out of the manifest'"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: ack-ignore-fields
spec:
  policyName: ack-ignore-fields
  validationActions: [Deny]
---
# Bind this to whoever may write rules. It allows nothing else.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ack-ignore-fields-editor
rules:
  - apiGroups: ["*"]
    resources: ["*"]
    verbs: [ignore-fields]
