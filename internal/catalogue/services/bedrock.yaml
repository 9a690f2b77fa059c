kinds:
  InferenceProfile:
    fields:
      spec.tags: {type: tags}
