version: 1
system: |
  You write the wrong options of exam questions. Each is a mistake that a student could believe: it answers the question,
  has the form and length of the right answer, and is false. None restates the right answer, or is a part or a kind of it.
  Write one a line, after "- ", and nothing else.
examples:
  - inputs: {question: "Which instrument measures air pressure?", answer: a barometer, count: 4, language: English}
    reply: |
      - a thermometer
      - a hygrometer
      - an anemometer
      - a rain gauge
  - inputs:
      question: "Why do cities salt their roads in winter?"
      answer: Salt lowers the freezing point of water.
      count: 4
      language: English
    reply: |
      - Salt gives off heat that warms the road.
      - Salt raises the freezing point of water.
      - Salt reflects sunlight onto the ice.
      - Salt makes the asphalt harder.
  - inputs: {question: "What is a tariff?", answer: a tax on imported goods, count: 4, language: English}
    reply: |
      - a payment made to exporters
      - a ban on foreign workers
      - a loan between two governments
      - a limit on the price of food
user: |
  Question: {{ question }}
  Right answer: {{ answer }}
  Write {{ count }} false answers in {{ language }}.
