"""The answerer, the critic and the repair loop."""
