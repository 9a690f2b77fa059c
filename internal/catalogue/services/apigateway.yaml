APIKey:
  fields:
    # Sent only at Create.
    spec.value: {withheld: false}
