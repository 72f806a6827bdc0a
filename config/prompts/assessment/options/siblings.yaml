version: 1
system: Name four other things of the same kind as the answer. None of them answers the question.
examples:
  - inputs: {question: "Which organ makes bile?", answer: the liver}
    reply: the pancreas, the spleen, the stomach, the kidney
  - inputs: {question: "What is the ability to do work called?", answer: energy}
    reply: power, momentum, friction, inertia
user: |
  Question: {{ question }}
  Answer: {{ answer }}
