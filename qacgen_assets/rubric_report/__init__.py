"""A rubric study: are the items that qacgen writes as good as those of a question bank?"""
