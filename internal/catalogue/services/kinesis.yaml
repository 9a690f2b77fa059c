kinds:
  Stream: {}
