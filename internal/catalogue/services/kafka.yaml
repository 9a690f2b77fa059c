Cluster:
  fields:
    # Storage auto scaling enlarges the volumes, and MSK refuses to shrink them.
    spec.brokerNodeGroupInfo.storageInfo.ebsStorageInfo.volumeSize: {grows: true}

Configuration:
  # Each Update adds a revision.
  costly: true

ServerlessCluster:
  fields:
    # This kind can also make a provisioned cluster, whose volumes grow as those of a Cluster do.
    spec.provisioned.brokerNodeGroupInfo.storageInfo.ebsStorageInfo.volumeSize: {grows: true}
