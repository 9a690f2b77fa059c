types:
  # A version's number means nothing in another template.
  launchTemplate:
    version: {dependsOn: [launchTemplateName]}
  instanceRequirements:
    .:
      exclusive:
        - [allowedInstanceTypes, excludedInstanceTypes]
        - [maxSpotPriceAsPercentageOfOptimalOnDemandPrice, spotMaxPricePercentageOverLowestPrice]
    acceleratorManufacturers: {identity: content}
    acceleratorNames: {identity: content}
    acceleratorTypes: {identity: content}
    allowedInstanceTypes: {identity: content}
    baselinePerformanceFactors.cpu.references: {single: true}
    cpuManufacturers: {identity: content}
    excludedInstanceTypes: {identity: content}
    instanceGenerations: {identity: content}
    localStorageTypes: {identity: content}

kinds:
  AutoScalingGroup:
    fields:
      spec: {exclusive: [[launchConfigurationName, launchTemplate, mixedInstancesPolicy]]}
      # AWS works the zones out from the subnets, and refuses zones that do not match them.
      spec.availabilityZones: {identity: content, dependsOn: [vpcZoneIdentifier]}
      spec.capacityReservationSpecification.capacityReservationTarget:
        exclusive: [[capacityReservationIDs, capacityReservationResourceGroupARNs]]
      spec.capacityReservationSpecification.capacityReservationTarget.capacityReservationIDs: {identity: content}
      spec.capacityReservationSpecification.capacityReservationTarget.capacityReservationResourceGroupARNs: {identity: content}
      spec.desiredCapacity: {between: [minSize, maxSize], dependsOn: [desiredCapacityType]}
      spec.launchTemplate: {type: launchTemplate}
      spec.lifecycleHookSpecificationList: {identity: [lifecycleHookName]}
      spec.loadBalancerNames: {identity: content}
      # Only lowest-price takes it.
      spec.mixedInstancesPolicy.instancesDistribution.spotInstancePools: {dependsOn: [spotAllocationStrategy]}
      spec.mixedInstancesPolicy.launchTemplate.launchTemplateSpecification: {type: launchTemplate}
      # The prioritized strategies launch the first type that has capacity.
      spec.mixedInstancesPolicy.launchTemplate.overrides: {identity: [instanceType], ordered: true}
      spec.mixedInstancesPolicy.launchTemplate.overrides[*]: {exclusive: [[instanceRequirements, instanceType]]}
      spec.mixedInstancesPolicy.launchTemplate.overrides[*].instanceRequirements: {type: instanceRequirements}
      spec.mixedInstancesPolicy.launchTemplate.overrides[*].launchTemplateSpecification: {type: launchTemplate}
      spec.tags: {type: tags}
      spec.targetGroupARNs: {identity: content}
      spec.terminationPolicies: {identity: content, ordered: true, default: Default}
      spec.trafficSources: {identity: [identifier]}
      # A group without subnets is read with an empty string.
      spec.vpcZoneIdentifier: {absent: ""}
