"""What became of items: one item's history, and the differences between versions."""
