Bucket:
  fields:
    # S3 gives an ID to each of these that comes without one.
    spec.lifecycle.rules[*].id: {madeUp: true}
    spec.notification.lambdaFunctionConfigurations[*].id: {madeUp: true}
    spec.notification.queueConfigurations[*].id: {madeUp: true}
    spec.notification.topicConfigurations[*].id: {madeUp: true}
    spec.replication.rules[*].id: {madeUp: true}
