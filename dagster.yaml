# For `dagster dev` in a checkout: a home's settings, so also no telemetry. `make docs` writes it.
compute_logs:
  class: NoOpComputeLogManager
  module: dagster._core.storage.noop_compute_log_manager
concurrency:
  runs:
    max_concurrent_runs: -1
    tag_concurrency_limits:
    - key: qacgen/update
      limit: 1
    - key: dagster/backfill
      limit: 1
nux:
  enabled: false
run_monitoring:
  enabled: true
telemetry:
  enabled: false
