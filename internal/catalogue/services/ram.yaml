kinds:
  Permission:
    # Each change of the template makes a version.
    costly: true
    fields:
      spec.tags: {type: tags}

  ResourceShare:
    fields:
      spec.permissionARNs: {identity: content}
      spec.principals: {identity: content}
      spec.resourceARNs: {identity: content}
      spec.sources: {identity: content}
      spec.tags: {type: tags}
