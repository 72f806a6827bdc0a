"""Source files, stored by SHA-256."""
