kinds:
  LogGroup:
    fields:
      spec.subscriptionFilters: {identity: [filterName]}

  ResourcePolicy: {}
