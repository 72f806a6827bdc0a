"""The studio's pages. Each module lists its own `ROUTES`."""
