kinds:
  Rule:
    fields:
      # These select resources, and any pair may match, so a key can stand with several values.
      spec.resourceTags: {identity: [resourceTagKey, resourceTagValue]}
      spec.tags: {type: tags}
