types:
  permissions:
    .: {identity: [ipProtocol, fromPort, toPort], custom: permissions}
    "[*].ipProtocol": {spelling: protocol}
    "[*].ipRanges": {identity: [cidrIP]}
    "[*].ipRanges[*].cidrIP": {spelling: cidr}
    "[*].ipv6Ranges": {identity: [cidrIPv6]}
    "[*].ipv6Ranges[*].cidrIPv6": {spelling: cidr}
    "[*].prefixListIDs": {identity: [prefixListID]}
    "[*].userIDGroupPairs": {identity: [groupID]}
    "[*].userIDGroupPairs[*].groupName": {filled: true}
    "[*].userIDGroupPairs[*].peeringStatus": {filled: true}
    "[*].userIDGroupPairs[*].userID": {filled: true}
    "[*].userIDGroupPairs[*].vpcID": {filled: true}
    "[*].userIDGroupPairs[*].vpcPeeringConnectionID": {filled: true}

  blockDevices:
    .: {identity: [deviceName]}
    "[*]": {exclusive: [[ebs, noDevice, virtualName]]}
    "[*].ebs.iops": {dependsOn: [volumeType]}
    "[*].ebs.throughput": {dependsOn: [volumeType]}

  networkInterfaces:
    .: {identity: [networkCardIndex, deviceIndex]}
    "[*]": {exclusive: [[ipv4PrefixCount, ipv4Prefixes], [ipv6AddressCount, ipv6Addresses], [ipv6PrefixCount, ipv6Prefixes]]}
    "[*].ipv4Prefixes": {identity: [ipv4Prefix]}
    "[*].ipv6Addresses": {identity: [ipv6Address]}
    "[*].ipv6Prefixes": {identity: [ipv6Prefix]}
    "[*].networkCardIndex": {default: 0}
    "[*].privateIPAddresses": {identity: [privateIPAddress]}

kinds:
  CapacityReservation:
    fields:
      spec: {exclusive: [[availabilityZone, availabilityZoneID]]}
      spec.endDate: {dependsOn: [endDateType]}
      spec.tags: {type: tags}

  DHCPOptions:
    fields:
      spec.dhcpConfigurations: {identity: [key]}
      # Name servers are asked in this order.
      spec.dhcpConfigurations[*].values: {identity: content, ordered: true}
      spec.vpc: {identity: content}
      spec.tags: {type: tags}

  EgressOnlyInternetGateway:
    fields:
      spec.tags: {type: tags}

  ElasticIPAddress:
    fields:
      spec.tags: {type: tags}

  FlowLog:
    fields:
      spec.tags: {type: tags}

  Instance:
    fields:
      spec: {exclusive: [[ipv6AddressCount, ipv6Addresses]]}
      spec.blockDeviceMappings: {type: blockDevices}
      spec.elasticGPUSpecification: {identity: content}
      spec.elasticInferenceAccelerators: {identity: content}
      spec.ipv6Addresses: {identity: [ipv6Address]}
      spec.licenseSpecifications: {identity: [licenseConfigurationARN]}
      spec.networkInterfaces: {type: networkInterfaces}
      spec.securityGroupIDs: {identity: content}
      spec.securityGroups: {identity: content}
      spec.tags: {type: tags}
      # Boot scripts often hold credentials.
      spec.userData: {sensitive: true}

  InternetGateway:
    fields:
      spec.routeTables: {identity: content}
      spec.tags: {type: tags}

  LaunchTemplate:
    # An Update of more than the tags or the default version adds a version of the template.
    costly: true
    fields:
      spec.data: {exclusive: [[instanceRequirements, instanceType]]}
      spec.data.blockDeviceMappings: {type: blockDevices}
      spec.data.elasticGPUSpecifications: {identity: content}
      spec.data.elasticInferenceAccelerators: {identity: content}
      spec.data.instanceRequirements:
        exclusive:
          - [allowedInstanceTypes, excludedInstanceTypes]
          - [maxSpotPriceAsPercentageOfOptimalOnDemandPrice, spotMaxPricePercentageOverLowestPrice]
      spec.data.instanceRequirements.acceleratorManufacturers: {identity: content}
      spec.data.instanceRequirements.acceleratorNames: {identity: content}
      spec.data.instanceRequirements.acceleratorTypes: {identity: content}
      spec.data.instanceRequirements.allowedInstanceTypes: {identity: content}
      spec.data.instanceRequirements.baselinePerformanceFactors.cpu.references: {single: true}
      spec.data.instanceRequirements.cpuManufacturers: {identity: content}
      spec.data.instanceRequirements.excludedInstanceTypes: {identity: content}
      spec.data.instanceRequirements.instanceGenerations: {identity: content}
      spec.data.instanceRequirements.localStorageTypes: {identity: content}
      spec.data.licenseSpecifications: {identity: [licenseConfigurationARN]}
      spec.data.networkInterfaces: {type: networkInterfaces}
      spec.data.networkInterfaces[*].groups: {identity: content}
      spec.data.securityGroupIDs: {identity: content}
      spec.data.securityGroups: {identity: content}
      spec.data.tagSpecifications: {identity: [resourceType]}
      spec.data.tagSpecifications[*].tags: {type: tags}
      spec.tags: {type: tags}
      # Boot scripts often hold credentials.
      spec.data.userData: {sensitive: true}

  ManagedPrefixList:
    fields:
      spec.entries: {identity: [cidr]}
      spec.entries[*].cidr: {spelling: cidr}
      spec.tags: {type: tags}

  NATGateway:
    fields:
      spec.availabilityZoneAddresses: {identity: [availabilityZone, availabilityZoneID]}
      spec.availabilityZoneAddresses[*].allocationIDs: {identity: content}
      spec.tags: {type: tags}

  NetworkACL:
    fields:
      spec.associations: {identity: [subnetID]}
      spec.associations[*].networkACLAssociationID: {filled: true}
      spec.associations[*].networkACLID: {filled: true}
      spec.entries: {identity: [ruleNumber, egress], implicit: {ruleNumber: 32767}}
      # Ports and ICMP codes belong to one protocol.
      spec.entries[*]: {pivot: protocol, exclusive: [[cidrBlock, ipv6CIDRBlock]]}
      spec.entries[*].cidrBlock: {spelling: cidr}
      spec.entries[*].ipv6CIDRBlock: {spelling: cidr}
      spec.entries[*].ruleAction: {spelling: anyCase}
      spec.tags: {type: tags}

  RouteTable:
    fields:
      spec.routes:
        identity: [destinationCIDRBlock, destinationIPv6CIDRBlock, destinationPrefixListID]
        implicit: {gatewayID: local}
        custom: routes
      spec.routes[*]:
        exclusive:
          - [carrierGatewayID, coreNetworkARN, egressOnlyInternetGatewayID, gatewayID, instanceID, localGatewayID,
             natGatewayID, networkInterfaceID, transitGatewayID, vpcEndpointID, vpcPeeringConnectionID]
        # An instance comes with its interface, and an interface with its instance.
        echoes: true
      spec.routes[*].destinationCIDRBlock: {spelling: cidr}
      spec.routes[*].destinationIPv6CIDRBlock: {spelling: cidr}
      spec.tags: {type: tags}

  SecurityGroup:
    fields:
      spec.egressRules: {type: permissions}
      spec.ingressRules: {type: permissions}
      spec.tags: {type: tags}

  Subnet:
    fields:
      spec.routeTables: {identity: content}
      spec.tags: {type: tags}

  TransitGateway:
    fields:
      spec.options.transitGatewayCIDRBlocks: {identity: content}
      spec.tags: {type: tags}

  TransitGatewayVPCAttachment:
    fields:
      spec.subnetIDs: {identity: content}
      spec.tags: {type: tags}

  VPC:
    fields:
      # The first is the primary block.
      spec.cidrBlocks: {identity: content, ordered: true}
      spec.tags: {type: tags}

  VPCEndpoint:
    fields:
      spec.dnsOptions.privateDNSSpecifiedDomains: {identity: content}
      spec.routeTableIDs: {identity: content}
      spec.securityGroupIDs: {identity: content}
      spec.subnetIDs: {identity: content}
      spec.tags: {type: tags}

  VPCEndpointServiceConfiguration:
    fields:
      spec.allowedPrincipals: {identity: content}
      spec.gatewayLoadBalancerARNs: {identity: content}
      spec.networkLoadBalancerARNs: {identity: content}
      spec.supportedIPAddressTypes: {identity: content}
      spec.supportedRegions: {identity: content}
      spec.tags: {type: tags}

  VPCPeeringConnection:
    fields:
      spec.tags: {type: tags}
