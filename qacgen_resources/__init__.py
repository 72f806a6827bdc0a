"""The outside world: settings, the lake, models, the index and file readers."""

import os

# Set here because libraries read these once, on import, and every entry point passes through this package first.
os.environ.update(
    RAGAS_DO_NOT_TRACK="true",
    ORT_DISABLE_TELEMETRY="1",
    HF_HUB_DISABLE_TELEMETRY="1",
    GX_ANALYTICS_ENABLED="false",
    DAGSTER_DISABLE_TELEMETRY="1",
)
# By default an OpenMP thread spins 300,000 times for its partner, on a core that the partner needs on a busy machine.
if "OMP_WAIT_POLICY" not in os.environ:
    os.environ.setdefault("GOMP_SPINCOUNT", "1000")
