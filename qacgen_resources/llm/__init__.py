"""Chat models: the gateway that every request goes through, and the embedded writer."""
