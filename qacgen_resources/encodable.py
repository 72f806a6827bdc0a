"""Text that any file, tokenizer or terminal takes."""


def encodable(text: str) -> str:
    """JSON and file names can hold half of a surrogate pair. It becomes a question mark."""
    return text.encode(errors="replace").decode()
