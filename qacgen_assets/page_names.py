"""How a page is named to a reader."""


def page_in_words(page: int | None, label: str | None = None) -> str:
    """Its place in the PDF, with the printed number if that differs. Empty for a source without pages."""
    printed = f" (printed {label})" if label and label != str(page) else ""
    return f"page {page}{printed}" if page else ""
