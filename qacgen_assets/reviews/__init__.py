"""People's decisions on items: how they are recorded, and what they make of the next version."""
