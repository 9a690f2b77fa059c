Environment:
  fields:
    # Airflow's options include passwords and keys.
    spec.airflowConfigurationOptions: {sensitive: true}
