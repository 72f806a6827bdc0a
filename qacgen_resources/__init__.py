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
