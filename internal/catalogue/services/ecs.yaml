types:
  logConfiguration:
    # Each driver has its own options, and refuses the others'.
    .: {pivot: logDriver}
    # Drivers such as splunk and awsfirelens take their tokens here.
    options: {sensitive: true}
    secretOptions: {identity: [name]}

kinds:
  Cluster:
    fields:
      spec.capacityProviders: {identity: content}
      # It goes with OVERRIDE alone.
      spec.configuration.executeCommandConfiguration.logConfiguration: {dependsOn: [logging]}
      spec.defaultCapacityProviderStrategy: {identity: [capacityProvider]}
      spec.settings: {identity: [name]}
      spec.tags: {type: tags}

  Service:
    # An Update can replace every task: it takes a family's newest revision, and a strategy that differs forces a deployment.
    costly: true
    fields:
      spec: {exclusive: [[capacityProviderStrategy, launchType]]}
      spec.capacityProviderStrategy: {identity: [capacityProvider]}
      spec.deploymentConfiguration.alarms.alarmNames: {identity: content}
      # CodeDeploy swaps the service's one target group for its twin.
      spec.loadBalancers: {identity: [targetGroupARN, loadBalancerName], singleWhen: {deploymentController.type: [CODE_DEPLOY]}}
      spec.networkConfiguration.awsVPCConfiguration.securityGroups: {identity: content}
      spec.networkConfiguration.awsVPCConfiguration.subnets: {identity: content}
      spec.placementConstraints: {identity: content}
      # Each strategy breaks the ties of the one before it.
      spec.placementStrategy: {identity: [type, field], ordered: true}
      spec.placementStrategy[*].field: {spelling: anyCase}
      spec.serviceConnectConfiguration.logConfiguration: {type: logConfiguration}
      spec.serviceConnectConfiguration.services: {identity: [portName]}
      spec.serviceConnectConfiguration.services[*].clientAliases: {single: true}
      spec.serviceRegistries: {single: true}
      spec.serviceRegistries[*]: {exclusive: [[containerName, port], [containerPort, port]]}
      spec.tags: {type: tags}
      spec.volumeConfigurations: {identity: [name]}
      spec.volumeConfigurations[*].managedEBSVolume.iops: {dependsOn: [volumeType]}
      spec.volumeConfigurations[*].managedEBSVolume.tagSpecifications: {identity: [resourceType]}
      spec.volumeConfigurations[*].managedEBSVolume.tagSpecifications[*].tags: {type: tags}
      spec.volumeConfigurations[*].managedEBSVolume.throughput: {dependsOn: [volumeType]}

  TaskDefinition:
    # Each Update registers a new revision.
    costly: true
    fields:
      spec.containerDefinitions: {identity: [name]}
      spec.containerDefinitions[*].command: {whole: true}
      spec.containerDefinitions[*].credentialSpecs: {single: true}
      spec.containerDefinitions[*].dependsOn: {identity: [containerName]}
      # A resolver tries domains and servers from the first on.
      spec.containerDefinitions[*].dnsSearchDomains: {identity: content, ordered: true}
      spec.containerDefinitions[*].dnsServers: {identity: content, ordered: true}
      spec.containerDefinitions[*].dockerSecurityOptions: {identity: content}
      spec.containerDefinitions[*].entryPoint: {whole: true}
      spec.containerDefinitions[*].environment: {identity: [name]}
      # Environment variables often hold credentials.
      spec.containerDefinitions[*].environment[*].value: {sensitive: true}
      # Where two files set one variable, their order decides.
      spec.containerDefinitions[*].environmentFiles: {identity: [value], ordered: true}
      spec.containerDefinitions[*].extraHosts: {identity: [hostname]}
      spec.containerDefinitions[*].healthCheck.command: {whole: true}
      spec.containerDefinitions[*].links: {identity: content}
      spec.containerDefinitions[*].linuxParameters.capabilities.add: {identity: content}
      spec.containerDefinitions[*].linuxParameters.capabilities.drop: {identity: content}
      spec.containerDefinitions[*].linuxParameters.devices: {identity: [hostPath]}
      spec.containerDefinitions[*].linuxParameters.devices[*].permissions: {identity: content}
      spec.containerDefinitions[*].linuxParameters.tmpfs: {identity: [containerPath]}
      # Options come in opposites, such as ro and rw.
      spec.containerDefinitions[*].linuxParameters.tmpfs[*].mountOptions: {whole: true}
      spec.containerDefinitions[*].logConfiguration: {type: logConfiguration}
      spec.containerDefinitions[*].mountPoints: {identity: [containerPath]}
      # ECS fills in hostPort by the network mode, so it cannot be part of the identity.
      spec.containerDefinitions[*].portMappings: {identity: [containerPort, containerPortRange, protocol], unique: [name]}
      spec.containerDefinitions[*].portMappings[*].hostPort: {dependsOn: [spec.networkMode]}
      spec.containerDefinitions[*].portMappings[*].protocol: {default: tcp}
      # A container has one count of GPUs.
      spec.containerDefinitions[*].resourceRequirements: {identity: [type]}
      spec.containerDefinitions[*].secrets: {identity: [name]}
      spec.containerDefinitions[*].systemControls: {identity: [namespace]}
      spec.containerDefinitions[*].ulimits: {identity: [name]}
      spec.containerDefinitions[*].volumesFrom: {identity: [sourceContainer]}
      spec.inferenceAccelerators: {identity: [deviceName]}
      spec.placementConstraints: {identity: content}
      spec.proxyConfiguration.properties: {identity: [name]}
      spec.requiresCompatibilities: {identity: content}
      spec.tags: {type: tags}
      spec.volumes: {identity: [name]}
      spec.volumes[*]:
        exclusive:
          - [configuredAtLaunch, dockerVolumeConfiguration, efsVolumeConfiguration, fsxWindowsFileServerVolumeConfiguration, host]
      # Only a shared volume takes it.
      spec.volumes[*].dockerVolumeConfiguration.autoprovision: {dependsOn: [scope]}
