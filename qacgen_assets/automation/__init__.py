"""The planner, and the jobs, sensor and schedule that follow it."""
