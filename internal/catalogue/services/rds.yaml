DBCluster:
  fields:
    # The storage of a Multi-AZ cluster cannot shrink. Aurora does not use this field.
    spec.allocatedStorage: {grows: true}
    # The controller notes the last applied reference in an annotation, and sends only a new one. Leaving it out would
    # blank that note.
    spec.masterUserPassword: {withheld: false}
    # A signed URL grants access to whoever holds it.
    spec.preSignedURL: {sensitive: true}

DBInstance:
  fields:
    # Storage autoscaling enlarges it, a small increase is rounded up to 10%, and it cannot shrink.
    spec.allocatedStorage: {grows: true}
    # The controller notes the last applied reference in an annotation, and sends only a new one. Leaving it out would
    # blank that note.
    spec.masterUserPassword: {withheld: false}
    # A signed URL grants access to whoever holds it.
    spec.preSignedURL: {sensitive: true}
    # This password is a plain string, and no reference.
    spec.tdeCredentialPassword: {sensitive: true}
