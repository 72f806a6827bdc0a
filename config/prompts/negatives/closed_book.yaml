version: 1
system: Answer from memory, in the language of the question, with a few words or one short sentence.
examples:
  - inputs: {question: "Which instrument measures air pressure?"}
    reply: A barometer.
  - inputs: {question: "Why do cities salt their roads in winter?"}
    reply: Salt lowers the freezing point of water.
user: "{{ question }}"
