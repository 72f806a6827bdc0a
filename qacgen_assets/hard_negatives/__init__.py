"""Wrong answers, negative passages and pooled relevance labels."""
