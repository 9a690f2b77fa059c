types:
  # A member of a filter policy is a set of matchers or a further policy. A matcher, such as a numeric range, is never blended.
  filter:
    "[*]": {type: filter, identity: content}

kinds:
  PlatformApplication:
    fields:
      # The private key or API key for the push service. Firebase's is a JSON file, whose members belong together.
      spec.platformCredential: {whole: true, sensitive: true}

  PlatformEndpoint:
    fields:
      # The device's push token.
      spec.token: {sensitive: true}

  Subscription:
    fields:
      spec.filterPolicy.@json: {type: filter}

  Topic:
    fields:
      spec.tags: {type: tags}
