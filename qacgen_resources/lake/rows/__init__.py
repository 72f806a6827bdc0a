"""Row types. The Arrow schemas, the JSON Schema and the format docs all derive from them."""
