kinds:
  Account:
    fields:
      spec.tags: {type: tags}

  OrganizationalUnit:
    fields:
      spec.tags: {type: tags}
