kinds:
  AccessPoint: {}
