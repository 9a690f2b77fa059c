DeliveryStream:
  fields:
    # Every update of the destination would send the key again. Firehose keeps what a request leaves out.
    spec.httpEndpointDestinationConfiguration.endpointConfiguration.accessKey: {withheld: true}
    # Parts of an HTTP request can hold tokens.
    spec.httpEndpointDestinationConfiguration.endpointConfiguration.url: {sensitive: true}
    spec.httpEndpointDestinationConfiguration.requestConfiguration.commonAttributes[*].attributeValue: {sensitive: true}
