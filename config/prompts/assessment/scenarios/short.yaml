version: 1
system: Tell, in five short sentences, how someone meets the case. Stop before the outcome.
examples:
  - inputs: {topic: Heat, case: "Suppose a metal rod is heated. What will happen to its length?"}
    reply: >-
      Mira is building a gate in her workshop. She cuts a metal rod to fit the frame exactly. Then she heats the rod
      to weld it. Her teacher tells her to measure it again. She picks up the ruler.
user: |
  Topic: {{ topic }}
  Case: {{ case }}
