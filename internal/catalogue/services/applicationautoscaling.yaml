types:
  # Dimensions and a unit belong to one metric.
  customizedMetric:
    dimensions: {identity: [name], dependsOn: [metricName, namespace]}
    unit: {dependsOn: [metricName, namespace]}

kinds:
  ScalableTarget: {}

  ScalingPolicy:
    fields:
      spec: {exclusive: [[stepScalingPolicyConfiguration, targetTrackingScalingPolicyConfiguration]]}
      # Only a change in percent takes it.
      spec.stepScalingPolicyConfiguration.minAdjustmentMagnitude: {dependsOn: [adjustmentType]}
      # The steps must meet without a gap or an overlap, which those of two writers would not.
      spec.stepScalingPolicyConfiguration.stepAdjustments: {whole: true}
      spec.targetTrackingScalingPolicyConfiguration: {exclusive: [[customizedMetricSpecification, predefinedMetricSpecification]]}
      spec.targetTrackingScalingPolicyConfiguration.customizedMetricSpecification: {type: customizedMetric}
      spec.targetTrackingScalingPolicyConfiguration.predefinedMetricSpecification: {pivot: predefinedMetricType}
