# What the digests in a record of version 1 depend on. It must never change, whatever the catalogue comes to say.
- {named: tags, list: [key], rows: {"": {identity: [key, tagKey]}}}
- {named: tags, list: [tagKey], rows: {"": {identity: [key, tagKey]}}}
- {named: tagSet, list: [key], rows: {"": {identity: [key, tagKey]}}}

- list: [ipProtocol, fromPort, toPort, ipRanges]
  rows:
    "": {identity: [ipProtocol, fromPort, toPort], custom: permissions}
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
- list: [destinationCIDRBlock, gatewayID]
  rows:
    "": {identity: [destinationCIDRBlock, destinationIPv6CIDRBlock, destinationPrefixListID], custom: routes, implicit: {gatewayID: local}}
    "[*]":
      exclusive:
        - [carrierGatewayID, coreNetworkARN, egressOnlyInternetGatewayID, gatewayID, instanceID, localGatewayID,
           natGatewayID, networkInterfaceID, transitGatewayID, vpcEndpointID, vpcPeeringConnectionID]
      echoes: true
    "[*].destinationCIDRBlock": {spelling: cidr}
    "[*].destinationIPv6CIDRBlock": {spelling: cidr}
- list: [ruleNumber, egress, ruleAction]
  rows:
    "": {identity: [ruleNumber, egress], implicit: {ruleNumber: 32767}}
    "[*].cidrBlock": {spelling: cidr}
    "[*].ipv6CIDRBlock": {spelling: cidr}
    "[*].ruleAction": {spelling: anyCase}
- list: [networkACLAssociationID, subnetID]
  rows:
    "": {identity: content}
    "[*].networkACLAssociationID": {filled: true}
    "[*].networkACLID": {filled: true}

- named: targets
  list: [id, port]
  rows:
    "": {identity: [id, port], custom: targets}
    "[*].availabilityZone": {filled: true}
- {list: [type, forwardConfig, redirectConfig, fixedResponseConfig], rows: {"": {custom: actions}}}
- {named: targetGroups, list: [targetGroupARN, weight], rows: {"": {identity: content}}}
- {list: [field, hostHeaderConfig, pathPatternConfig], rows: {"": {identity: [field], custom: conditions}}}

- {list: [days, storageClass], rows: {"": {identity: [storageClass]}}}
- {list: [noncurrentDays, storageClass], rows: {"": {identity: [storageClass]}}}
- {list: [applyServerSideEncryptionByDefault], rows: {"": {single: true}}}
- {list: [objectOwnership], rows: {"": {single: true}}}
- {object: [eventBridgeConfiguration], rows: {.eventBridgeConfiguration: {choice: true}}}

- {object: [all], rows: {.all: {choice: true}}}
- {object: [inlinePolicies, policies], rows: {".inlinePolicies[*]": {urlDecoded: true}}}
