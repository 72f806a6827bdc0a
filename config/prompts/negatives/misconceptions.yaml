version: 1
system: >-
  Write the wrong options of a quiz question, one a line after "- ". Each is believable, has the form of the right
  answer, and is false. None restates the right answer or a part of it.
examples:
  - inputs: {question: "Why do cities salt roads in winter?", answer: salt lowers the freezing point of water, count: 3, language: English}
    reply: |
      - salt gives off heat as it dissolves
      - ice cannot stick to a white surface
      - salt makes the asphalt harder
  - inputs: {question: "What is a tariff?", answer: a tax on imports, count: 3, language: English}
    reply: |
      - a payment to exporters
      - a ban on foreign workers
      - a loan between governments
user: |
  Question: {{ question }}
  Right answer: {{ answer }}
  {{ count }} false answers in {{ language }}:
