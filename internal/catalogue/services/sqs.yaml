kinds:
  Queue:
    fields:
      # A queue is encrypted in one way.
      spec: {exclusive: [[kmsMasterKeyID, sqsManagedSSEEnabled]]}
      spec.redriveAllowPolicy.@json.sourceQueueArns: {identity: content, dependsOn: [redrivePermission]}
