kinds:
  Domain:
    fields:
      spec.tags: {type: tags}

  PackageGroup:
    fields:
      spec.tags: {type: tags}
