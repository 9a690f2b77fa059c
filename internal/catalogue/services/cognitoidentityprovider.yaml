kinds:
  UserPool:
    fields:
      spec: {exclusive: [[aliasAttributes, usernameAttributes]]}
      spec.accountRecoverySetting.recoveryMechanisms: {identity: [name], unique: [priority]}
      spec.aliasAttributes: {identity: content}
      spec.autoVerifiedAttributes: {identity: content}
      # Cognito reports each verification text in an old place and in the template, and the two must agree.
      spec.emailVerificationMessage: {dependsOn: [spec.verificationMessageTemplate.emailMessage]}
      spec.emailVerificationSubject: {dependsOn: [spec.verificationMessageTemplate.emailSubject]}
      # Both name the function, and they must agree.
      spec.lambdaConfig.preTokenGeneration: {dependsOn: [spec.lambdaConfig.preTokenGenerationConfig.lambdaARN]}
      spec.lambdaConfig.preTokenGenerationConfig: {dependsOn: [preTokenGeneration]}
      spec.schema: {identity: [name]}
      spec.smsVerificationMessage: {dependsOn: [spec.verificationMessageTemplate.smsMessage]}
      spec.userAttributeUpdateSettings.attributesRequireVerificationBeforeUpdate: {identity: content}
      spec.usernameAttributes: {identity: content}
      spec.verificationMessageTemplate.emailMessage: {dependsOn: [spec.emailVerificationMessage]}
      spec.verificationMessageTemplate.emailSubject: {dependsOn: [spec.emailVerificationSubject]}
      spec.verificationMessageTemplate.smsMessage: {dependsOn: [spec.smsVerificationMessage]}
