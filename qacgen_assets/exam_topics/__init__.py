"""What past papers ask, grouped into families, mapped to the books' sections and weighted."""
