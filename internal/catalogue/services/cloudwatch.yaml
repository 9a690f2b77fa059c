types:
  dimensions:
    .: {identity: [name]}
  streamFilters:
    .: {identity: [namespace]}
    "[*].metricNames": {identity: content}

kinds:
  Dashboard:
    fields:
      spec.dashboardBody.@json.variables: {identity: [id]}
      spec.dashboardBody.@json.variables[*].values: {identity: [value]}
      # A widget has no name. Those without coordinates are laid out in their order.
      spec.dashboardBody.@json.widgets: {identity: content, ordered: true}
      # Each line is positional, and can repeat parts of the line before.
      spec.dashboardBody.@json.widgets[*].properties.metrics: {whole: true}

  MetricAlarm:
    fields:
      # An alarm watches one metric, a list of queries, or PromQL, and each way has members of its own.
      spec:
        exclusive:
          - [evaluationCriteria, metrics, metricName]
          - [evaluationCriteria, metrics, namespace]
          - [evaluationCriteria, metrics, dimensions]
          - [evaluationCriteria, metrics, period]
          - [evaluationCriteria, metrics, unit]
          - [evaluationCriteria, metrics, extendedStatistic, statistic]
          - [evaluationCriteria, threshold, thresholdMetricID]
          - [evaluationCriteria, comparisonOperator]
          - [evaluationCriteria, datapointsToAlarm]
          - [evaluationCriteria, evaluationPeriods]
          - [evaluationCriteria, evaluationWindow]
          - [evaluationInterval, metrics, metricName]
          - [evaluateLowSampleCountPercentile, statistic]
      spec.alarmActions: {identity: content}
      spec.dimensions: {type: dimensions}
      spec.evaluationWindow: {oneOf: true}
      spec.insufficientDataActions: {identity: content}
      spec.metrics: {identity: [id]}
      spec.metrics[*]: {exclusive: [[expression, metricStat]]}
      spec.metrics[*].metricStat.metric.dimensions: {type: dimensions}
      spec.oKActions: {identity: content}
      spec.tags: {type: tags}

  MetricStream:
    fields:
      spec: {exclusive: [[excludeFilters, includeFilters]]}
      spec.excludeFilters: {type: streamFilters}
      spec.includeFilters: {type: streamFilters}
      spec.statisticsConfigurations: {identity: content}
      spec.statisticsConfigurations[*].additionalStatistics: {identity: content}
      spec.statisticsConfigurations[*].includeMetrics: {identity: [namespace, metricName]}
      spec.tags: {type: tags}
