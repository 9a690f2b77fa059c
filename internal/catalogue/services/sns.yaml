PlatformApplication:
  fields:
    # The private key or API key for the push service.
    spec.platformCredential: {sensitive: true}

PlatformEndpoint:
  fields:
    # The device's push token.
    spec.token: {sensitive: true}
