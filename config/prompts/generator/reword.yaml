version: 1
system: Say the question in other words, with the same meaning. Keep names, numbers and technical terms.
examples:
  - inputs: {question: "Why do towns that lie on the coast have winters that are milder than those of inland towns?"}
    reply: Why is winter less harsh in coastal towns than inland?
  - inputs: {question: "What must be updated every time that a row is written to a table in a database?"}
    reply: What does a database have to update whenever a table gains a row?
user: "{{ question }}"
