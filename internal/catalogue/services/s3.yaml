types:
  filter:
    .: {exclusive: [[and, prefix, tag]]}
    and.tags: {type: tags}

  notifications:
    .: {identity: [id]}
    "[*].events": {identity: content}
    "[*].filter.key.filterRules": {identity: [name]}
    # S3 answers Prefix for prefix.
    "[*].filter.key.filterRules[*].name": {spelling: anyCase}

kinds:
  Bucket:
    fields:
      spec.analytics: {identity: [id]}
      spec.analytics[*].filter: {type: filter}
      # The first rule that matches a request applies. An ID is optional.
      spec.cors.corsRules: {identity: [id], ordered: true}
      spec.cors.corsRules[*].allowedHeaders: {identity: content}
      spec.cors.corsRules[*].allowedMethods: {identity: content}
      spec.cors.corsRules[*].allowedOrigins: {identity: content}
      spec.cors.corsRules[*].exposeHeaders: {identity: content}
      spec.encryption.rules: {single: true}
      spec.encryption.rules[*].applyServerSideEncryptionByDefault: {pivot: sseAlgorithm}
      spec.intelligentTiering: {identity: [id]}
      spec.intelligentTiering[*].filter: {type: filter}
      spec.intelligentTiering[*].tierings: {identity: [accessTier]}
      spec.inventory: {identity: [id]}
      spec.inventory[*].optionalFields: {identity: content}
      spec.lifecycle.rules: {identity: [id]}
      spec.lifecycle.rules[*]: {exclusive: [[filter, prefix]]}
      spec.lifecycle.rules[*].expiration: {exclusive: [[date, days, expiredObjectDeleteMarker]]}
      spec.lifecycle.rules[*].filter: {type: filter, exclusive: [[and, prefix, tag, objectSizeGreaterThan, objectSizeLessThan]]}
      spec.lifecycle.rules[*].noncurrentVersionTransitions: {identity: [storageClass]}
      spec.lifecycle.rules[*].transitions: {identity: [storageClass]}
      spec.lifecycle.rules[*].transitions[*]: {exclusive: [[date, days]]}
      spec.logging.loggingEnabled.targetGrants: {identity: content}
      spec.metrics: {identity: [id]}
      spec.metrics[*].filter: {type: filter, exclusive: [[and, prefix, tag, accessPointARN]]}
      spec.notification.eventBridgeConfiguration: {choice: true}
      spec.notification.lambdaFunctionConfigurations: {type: notifications}
      spec.notification.queueConfigurations: {type: notifications}
      spec.notification.topicConfigurations: {type: notifications}
      spec.ownershipControls.rules: {single: true}
      spec.replication.rules: {identity: [id], unique: [priority]}
      spec.replication.rules[*]: {exclusive: [[filter, prefix]]}
      spec.replication.rules[*].filter: {type: filter}
      spec.website:
        exclusive:
          - [redirectAllRequestsTo, indexDocument]
          - [redirectAllRequestsTo, errorDocument]
          - [redirectAllRequestsTo, routingRules]
      # The first rule that matches a request applies.
      spec.website.routingRules: {identity: content, ordered: true}
      spec.website.routingRules[*].redirect: {exclusive: [[replaceKeyPrefixWith, replaceKeyWith]]}
      spec.tagging.tagSet: {type: tags}
      # S3 gives an ID to each of these that comes without one.
      spec.lifecycle.rules[*].id: {madeUp: true}
      spec.notification.lambdaFunctionConfigurations[*].id: {madeUp: true}
      spec.notification.queueConfigurations[*].id: {madeUp: true}
      spec.notification.topicConfigurations[*].id: {madeUp: true}
      spec.replication.rules[*].id: {madeUp: true}
