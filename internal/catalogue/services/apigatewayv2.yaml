types:
  headerNames:
    .: {identity: content}
    "[*]": {spelling: anyCase}

kinds:
  API:
    fields:
      spec.corsConfiguration.allowHeaders: {type: headerNames}
      spec.corsConfiguration.allowMethods: {identity: content}
      spec.corsConfiguration.allowOrigins: {identity: content}
      spec.corsConfiguration.exposeHeaders: {type: headerNames}

  APIMapping: {}

  Authorizer:
    fields:
      # A JWT authorizer has none of a Lambda authorizer's members, and takes its token from one place.
      spec:
        exclusive:
          - [jwtConfiguration, authorizerCredentialsARN]
          - [jwtConfiguration, authorizerPayloadFormatVersion]
          - [jwtConfiguration, authorizerURI]
      spec.authorizerResultTTLInSeconds: {dependsOn: [authorizerType]}
      # Simple responses need a Lambda authorizer with format 2.0.
      spec.enableSimpleResponses: {dependsOn: [authorizerPayloadFormatVersion, authorizerType]}
      spec.identitySource: {identity: content, singleWhen: {authorizerType: [JWT]}}
      spec.jwtConfiguration.audience: {identity: content}

  Deployment: {}

  DomainName:
    fields:
      # There is a second only while a domain moves from one type of endpoint to the other.
      spec.domainNameConfigurations: {identity: [endpointType]}
      spec.domainNameConfigurations[*].endpointType: {default: REGIONAL}
      # A version of that S3 object.
      spec.mutualTLSAuthentication.truststoreVersion: {dependsOn: [truststoreURI]}

  Integration:
    fields:
      # An integration with a service's action has no URI.
      spec: {exclusive: [[integrationSubtype, integrationURI]]}
      spec.connectionID: {dependsOn: [connectionType]}
      # Each action has parameters of its own.
      spec.requestParameters: {dependsOn: [integrationSubtype]}
      # A mapping template is a program, even where it reads as JSON.
      spec.requestTemplates[*]: {whole: true}
      spec.tlsConfig: {dependsOn: [connectionType]}

  Route:
    fields:
      spec.authorizationScopes: {identity: content, dependsOn: [authorizationType]}
      spec.authorizerID: {dependsOn: [authorizationType]}

  Stage:
    fields:
      # A stage that deploys by itself cannot be given a deployment.
      spec.deploymentID: {dependsOn: [autoDeploy]}

  VPCLink:
    fields:
      spec.securityGroupIDs: {identity: content}
      spec.subnetIDs: {identity: content}
