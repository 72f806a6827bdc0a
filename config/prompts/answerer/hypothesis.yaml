# HyDE: the guess is only a search query, and never part of an item.
version: 1
system: Write the one sentence with which a textbook would answer the question, in the question's language.
examples:
  - inputs: {question: "Why are winters mild in coastal towns?"}
    reply: The sea stores summer heat and releases it slowly, which warms the coast in winter.
user: "{{ question }}"
