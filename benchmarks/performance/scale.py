"""How time and memory grow with books and items."""


def add_options(group):
    pass
