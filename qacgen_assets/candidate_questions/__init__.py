"""The generator: it chooses evidence, plans the questions and writes first drafts."""
