Instance:
  fields:
    # Boot scripts often hold credentials.
    spec.userData: {sensitive: true}

LaunchTemplate:
  # An Update of more than the tags or the default version adds a version of the template.
  costly: true
  fields:
    # Boot scripts often hold credentials.
    spec.data.userData: {sensitive: true}
