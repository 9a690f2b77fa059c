kinds:
  ConfigurationSet: {}
