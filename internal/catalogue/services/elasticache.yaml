CacheCluster:
  fields:
    # Every modify request would send the token again. One without it leaves the token alone.
    spec.authToken: {withheld: true}

ReplicationGroup:
  fields:
    # Every modify request would send the token again. One without it leaves the token alone.
    spec.authToken: {withheld: true}
    # Compared with an annotation that holds the last request, and not with what AWS has.
    spec.logDeliveryConfigurations: {wrongComparison: true}

User:
  fields:
    # Sent with every Update, but the password mode is not valid without its passwords.
    spec.authenticationMode.passwords[*]: {withheld: false}
    # Sent only at Create.
    spec.passwords[*]: {withheld: false}
