"""Sources without pages. Each format is turned into an HTML tree, and one reader turns that into blocks."""
