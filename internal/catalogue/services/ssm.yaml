Parameter:
  # Each Update adds a version, and SSM keeps only the last 100.
  costly: true
  fields:
    # A SecureString is declared in plain text.
    spec.value: {sensitive: true}

PatchBaseline:
  fields:
    # A repository's configuration can hold its password.
    spec.sources[*].configuration: {sensitive: true}
