kinds:
  EventDataStore:
    fields:
      spec.advancedEventSelectors: {identity: [name]}
      spec.advancedEventSelectors[*].fieldSelectors: {identity: [field]}
      spec.advancedEventSelectors[*].fieldSelectors[*].endsWith: {identity: content}
      spec.advancedEventSelectors[*].fieldSelectors[*].equals: {identity: content}
      spec.advancedEventSelectors[*].fieldSelectors[*].notEndsWith: {identity: content}
      spec.advancedEventSelectors[*].fieldSelectors[*].notEquals: {identity: content}
      spec.advancedEventSelectors[*].fieldSelectors[*].notStartsWith: {identity: content}
      spec.advancedEventSelectors[*].fieldSelectors[*].startsWith: {identity: content}
      spec.tags: {type: tags}

  Trail:
    fields:
      spec.tags: {type: tags}
