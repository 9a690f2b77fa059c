types:
  # A mapping template is a program, even where it reads as JSON.
  templates:
    "[*]": {whole: true}

kinds:
  APIIntegrationResponse:
    fields:
      spec.responseTemplates: {type: templates}

  APIKey:
    fields:
      spec.stageKeys: {identity: [restAPIID, stageName]}
      # Sent only at Create.
      spec.value: {withheld: false}

  APIMethodResponse: {}

  Authorizer:
    fields:
      # An authorizer calls a function or asks user pools, as its type says.
      spec: {exclusive: [[authorizerURI, providerARNs]]}
      spec.providerARNs: {identity: content}

  Deployment: {}

  Integration:
    fields:
      spec.cacheKeyParameters: {identity: content}
      spec.connectionID: {dependsOn: [connectionType]}
      spec.integrationTarget: {dependsOn: [connectionType]}
      spec.requestTemplates: {type: templates}

  Method:
    fields:
      spec.authorizationScopes: {identity: content, dependsOn: [authorizationType]}
      spec.authorizerID: {dependsOn: [authorizationType]}

  Resource: {}

  RestAPI:
    fields:
      spec.binaryMediaTypes: {identity: content}
      # The controller refuses any other length.
      spec.endpointConfiguration.types: {single: true}
      # Only a private API has them.
      spec.endpointConfiguration.vpcEndpointIDs: {identity: content, dependsOn: [types]}

  Stage: {}

  VPCLink:
    fields:
      spec.targetARNs: {identity: content}
