User:
  fields:
    # Sent with every Update, but the password mode is not valid without its passwords.
    spec.authenticationMode.passwords[*]: {withheld: false}
