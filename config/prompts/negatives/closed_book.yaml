version: 2
system: Answer from memory, in the question's language, in a few words.
examples:
  - inputs: {question: "Why do cities salt roads in winter?"}
    reply: Salt lowers water's freezing point.
user: "{{ question }}"
