Distribution:
  # Each Update is deployed to every edge location, which takes minutes.
  costly: true
  fields:
    # Origins often recognise CloudFront by a secret header.
    spec.distributionConfig.origins.items[*].customHeaders.items[*].headerValue: {sensitive: true}

Function:
  fields:
    # Code can have keys in it.
    spec.functionCode: {sensitive: true}
