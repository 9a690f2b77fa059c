kinds:
  HealthCheck:
    fields:
      spec.healthCheckConfig.childHealthChecks: {identity: content}
      spec.healthCheckConfig.regions: {identity: content}
      spec.tags: {type: tags}

  HostedZone:
    fields:
      spec.tags: {type: tags}
      # The controller reads every association into vpcs, and refuses an Update that has both.
      spec.vpc: {shortFor: vpcs}
      spec.vpcs: {identity: [vpcID]}

  RecordSet:
    fields:
      # An alias has no values or TTL of its own, and a record has one routing policy.
      spec:
        exclusive:
          - [aliasTarget, resourceRecords]
          - [aliasTarget, ttl]
          - [cidrRoutingConfig, failover, geoLocation, multiValueAnswer, region, weight]
      # The target's name must lie in this zone.
      spec.aliasTarget.hostedZoneID: {dependsOn: [dnsName]}
      spec.geoLocation: {exclusive: [[continentCode, countryCode], [continentCode, subdivisionCode]]}
      spec.geoLocation.subdivisionCode: {dependsOn: [countryCode]}
      spec.resourceRecords: {identity: [value], singleWhen: {recordType: [CNAME, SOA]}}
