kinds:
  ResolverEndpoint:
    fields:
      # A subnet can have several addresses, and AWS picks those that are not given.
      spec.ipAddresses: {identity: [ip]}
      spec.ipAddresses[*].ip: {madeUp: true}
      spec.ipAddresses[*].ipv6: {madeUp: true}
      spec.securityGroupIDs: {identity: content}
      spec.tags: {type: tags}

  ResolverQueryLogConfig:
    fields:
      spec.tags: {type: tags}

  ResolverQueryLogConfigAssociation: {}

  ResolverRule:
    fields:
      # The controller reads and writes no other member.
      spec.associations: {identity: [vpcID]}
      spec.tags: {type: tags}
      spec.targetIPs: {identity: [ip, ipv6, port]}
      spec.targetIPs[*]: {exclusive: [[ip, ipv6]]}
      spec.targetIPs[*].port: {default: 53}

  ResolverRuleAssociation: {}
