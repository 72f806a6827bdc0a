"""The pipeline: one folder for each Dagster asset, and the automation that runs them."""
