# ELBv2 returns actions in another form than it is given. These rules, with the normaliser in
# ../actions, make the two forms equal. Any other difference is still drift.
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: Rule
metadata:
  name: api
  annotations:
    services.k8s.aws/ignore-fields: |
      order(spec.actions[*].forwardConfig.targetGroups)
      default(spec.actions[*].forwardConfig.targetGroups[*].weight, 1)
      default(spec.actions[*].forwardConfig.targetGroupStickinessConfig, {"enabled": false})

      default(spec.actions[*].redirectConfig.protocol, "#{protocol}")
      default(spec.actions[*].redirectConfig.port, "#{port}")
      default(spec.actions[*].redirectConfig.host, "#{host}")
      default(spec.actions[*].redirectConfig.path, "/#{path}")
      default(spec.actions[*].redirectConfig.query, "#{query}")
      default(spec.actions[*].fixedResponseConfig.contentType, "text/plain")

      writeonly(spec.actions[*].authenticateOIDCConfig.clientSecret)
      writeonly(spec.actions[*].authenticateOIDCConfig.useExistingClientSecret)
      default(spec.actions[*].authenticateOIDCConfig.onUnauthenticatedRequest, "authenticate")
      default(spec.actions[*].authenticateOIDCConfig.scope, "openid")
      default(spec.actions[*].authenticateOIDCConfig.sessionCookieName, "AWSELBAuthSessionCookie")
      default(spec.actions[*].authenticateOIDCConfig.sessionTimeout, 604800)

      default(spec.actions[*].authenticateCognitoConfig.onUnauthenticatedRequest, "authenticate")
      default(spec.actions[*].authenticateCognitoConfig.scope, "openid")
      default(spec.actions[*].authenticateCognitoConfig.sessionCookieName, "AWSELBAuthSessionCookie")
      default(spec.actions[*].authenticateCognitoConfig.sessionTimeout, 604800)
spec:
  listenerRef: {from: {name: web}}
  priority: 10
  conditions:
    - field: path-pattern
      pathPatternConfig: {values: ["/api/*"]}
  actions:
    - type: authenticate-oidc
      order: 1
      authenticateOIDCConfig:
        issuer: https://idp.example
        authorizationEndpoint: https://idp.example/authorize
        tokenEndpoint: https://idp.example/token
        userInfoEndpoint: https://idp.example/userinfo
        clientID: web
        clientSecret: example
    - type: forward
      order: 2
      forwardConfig:
        targetGroupStickinessConfig: {enabled: true, durationSeconds: 60}
        targetGroups:
          - targetGroupRef: {from: {name: green}}
          - targetGroupRef: {from: {name: blue}}
