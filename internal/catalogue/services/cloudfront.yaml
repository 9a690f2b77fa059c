types:
  # A cache policy takes the place of the forwarded values and the three lifetimes. An origin request policy needs a cache policy.
  behaviour:
    .:
      exclusive:
        - [cachePolicyID, forwardedValues]
        - [cachePolicyID, defaultTTL]
        - [cachePolicyID, maxTTL]
        - [cachePolicyID, minTTL]
        - [originRequestPolicyID, forwardedValues]
    allowedMethods.cachedMethods.items: {identity: content}
    allowedMethods.items: {identity: content}
    defaultTTL: {between: [minTTL, maxTTL]}
    forwardedValues.cookies.whitelistedNames: {dependsOn: [forward]}
    forwardedValues.cookies.whitelistedNames.items: {identity: content}
    forwardedValues.headers.items: {identity: content}
    forwardedValues.queryStringCacheKeys.items: {identity: content}
    functionAssociations.items: {identity: [eventType]}
    lambdaFunctionAssociations.items: {identity: [eventType]}
    trustedKeyGroups.items: {identity: content}
    trustedSigners.items: {identity: content}

  # Each behaviour says whether its names are taken or left out, and some allow no names.
  requestParts:
    cookiesConfig.cookies: {dependsOn: [cookieBehavior]}
    cookiesConfig.cookies.items: {identity: content}
    headersConfig.headers: {dependsOn: [headerBehavior]}
    headersConfig.headers.items: {identity: content}
    queryStringsConfig.queryStrings: {dependsOn: [queryStringBehavior]}
    queryStringsConfig.queryStrings.items: {identity: content}

  viewerCertificate:
    .: {exclusive: [[acmCertificateARN, cloudFrontDefaultCertificate, iamCertificateID]]}
    # CloudFront repeats the choice in these two older members.
    certificate: {dependsOn: [acmCertificateARN, cloudFrontDefaultCertificate, iamCertificateID]}
    certificateSource: {dependsOn: [acmCertificateARN, cloudFrontDefaultCertificate, iamCertificateID]}
    # With its own certificate, CloudFront sets these two itself.
    minimumProtocolVersion: {dependsOn: [cloudFrontDefaultCertificate]}
    sslSupportMethod: {dependsOn: [cloudFrontDefaultCertificate]}

kinds:
  CachePolicy:
    fields:
      spec.cachePolicyConfig.defaultTTL: {between: [minTTL, maxTTL]}
      spec.cachePolicyConfig.parametersInCacheKeyAndForwardedToOrigin: {type: requestParts}

  ConnectionGroup:
    costly: true
    fields:
      spec.tags: {type: tags}

  Distribution:
    # Each Update is deployed to every edge location, which takes minutes.
    costly: true
    needsAll: true
    fields:
      spec.distributionConfig.aliases.items: {identity: content}
      # CloudFront takes the first pattern that matches.
      spec.distributionConfig.cacheBehaviors.items: {identity: [pathPattern], ordered: true}
      spec.distributionConfig.cacheBehaviors.items[*]: {type: behaviour}
      spec.distributionConfig.customErrorResponses.items: {identity: [errorCode]}
      spec.distributionConfig.defaultCacheBehavior: {type: behaviour}
      spec.distributionConfig.originGroups.items: {identity: [id]}
      spec.distributionConfig.originGroups.items[*].failoverCriteria.statusCodes.items: {identity: content}
      # Exactly two: the primary origin, then the one to fail over to.
      spec.distributionConfig.originGroups.items[*].members.items: {whole: true}
      spec.distributionConfig.origins.items: {identity: [id]}
      spec.distributionConfig.origins.items[*]: {exclusive: [[customOriginConfig, s3OriginConfig, vpcOriginConfig]]}
      spec.distributionConfig.origins.items[*].customHeaders.items: {identity: [headerName]}
      # Origins often recognise CloudFront by a secret header.
      spec.distributionConfig.origins.items[*].customHeaders.items[*].headerValue: {sensitive: true}
      spec.distributionConfig.origins.items[*].customOriginConfig.originSSLProtocols.items: {identity: content}
      # With origin access control it holds only an empty identity, and still says that the origin is a bucket.
      spec.distributionConfig.origins.items[*].s3OriginConfig: {choice: true}
      # The type says whether these countries are let in or kept out.
      spec.distributionConfig.restrictions.geoRestriction.items: {identity: content, dependsOn: [restrictionType]}
      spec.distributionConfig.tenantConfig.parameterDefinitions: {identity: [name]}
      spec.distributionConfig.viewerCertificate: {type: viewerCertificate}
      spec.tags: {type: tags}

  DistributionTenant:
    costly: true
    fields:
      spec.customizations.geoRestrictions.locations: {identity: content, dependsOn: [restrictionType]}
      spec.customizations.webACL.arn: {dependsOn: [action]}
      spec.domains: {identity: [domain]}
      spec.parameters: {identity: [name]}
      spec.tags: {type: tags}

  Function:
    fields:
      # Code can have keys in it.
      spec.functionCode: {sensitive: true}

  OriginAccessControl: {}

  OriginRequestPolicy:
    fields:
      spec.originRequestPolicyConfig: {type: requestParts}

  ResponseHeadersPolicy:
    fields:
      spec.responseHeadersPolicyConfig.corsConfig.accessControlAllowHeaders.items: {identity: content}
      spec.responseHeadersPolicyConfig.corsConfig.accessControlAllowMethods.items: {identity: content}
      spec.responseHeadersPolicyConfig.corsConfig.accessControlAllowOrigins.items: {identity: content}
      spec.responseHeadersPolicyConfig.corsConfig.accessControlExposeHeaders.items: {identity: content}
      spec.responseHeadersPolicyConfig.customHeadersConfig.items: {identity: [header]}
      spec.responseHeadersPolicyConfig.removeHeadersConfig.items: {identity: [header]}
      spec.responseHeadersPolicyConfig.securityHeadersConfig.xssProtection: {exclusive: [[modeBlock, reportURI]]}

  VPCOrigin:
    costly: true
    fields:
      spec.tags: {type: tags}
      spec.vpcOriginEndpointConfig.originSSLProtocols.items: {identity: content}
