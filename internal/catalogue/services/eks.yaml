types:
  remoteNetworks:
    .: {single: true}
    "[*].cidrs": {identity: content}

kinds:
  AccessEntry:
    fields:
      spec.accessPolicies: {identity: [policyARN]}
      spec.accessPolicies[*].accessScope.namespaces: {identity: content, dependsOn: [type]}
      spec.kubernetesGroups: {identity: content}

  Addon:
    fields:
      spec.podIdentityAssociations: {identity: [serviceAccount]}

  Capability:
    fields:
      spec.configuration.argoCD.networkAccess.vpceIDs: {identity: content}
      spec.configuration.argoCD.rbacRoleMappings: {identity: [role]}
      spec.configuration.argoCD.rbacRoleMappings[*].identities: {identity: [id]}

  Cluster:
    fields:
      # Node pools and their role go with Auto Mode alone.
      spec.computeConfig: {pivot: enabled}
      spec.computeConfig.nodePools: {identity: content}
      spec.encryptionConfig: {single: true}
      spec.encryptionConfig[*].resources: {identity: content}
      spec.kubeSchedulerConfig.nodeResourcesFit.scoringStrategy.resources: {identity: [name]}
      # EKS answers with one element for the types that are on, and one for those that are off.
      spec.logging.clusterLogging: {identity: [enabled], disjoint: types}
      spec.logging.clusterLogging[*].types: {identity: content}
      spec.outpostConfig.outpostARNs: {identity: content}
      spec.remoteNetworkConfig.remoteNodeNetworks: {type: remoteNetworks}
      spec.remoteNetworkConfig.remotePodNetworks: {type: remoteNetworks}
      spec.resourcesVPCConfig.publicAccessCIDRs: {identity: content, default: 0.0.0.0/0}
      spec.resourcesVPCConfig.securityGroupIDs: {identity: content}
      spec.resourcesVPCConfig.subnetIDs: {identity: content}
      # Each Update asks for the minor version after the live one, until the declared one is reached.
      spec.version: {steps: true}

  FargateProfile:
    fields:
      # Several selectors may name one namespace.
      spec.selectors: {identity: content}
      spec.subnets: {identity: content}

  IdentityProviderConfig: {}

  Nodegroup:
    fields:
      # On-demand nodes take the first type that has capacity.
      spec.instanceTypes: {identity: content, ordered: true}
      spec.launchTemplate: {exclusive: [[id, name]], echoes: true}
      spec.releaseVersion: {dependsOn: [version]}
      spec.remoteAccess.sourceSecurityGroups: {identity: content}
      spec.scalingConfig.desiredSize: {between: [minSize, maxSize]}
      spec.subnets: {identity: content}
      spec.taints: {identity: [key, effect]}
      spec.updateConfig: {exclusive: [[maxUnavailable, maxUnavailablePercentage]]}

  PodIdentityAssociation: {}
