# Only deeds: asked for more, a small model teaches facts of its own, and gets them wrong.
version: 2
system: Tell, in five short sentences, what a person does to observe the case. Explain nothing. Stop before the outcome.
examples:
  - inputs: {topic: Heat, case: "Suppose a metal rod is heated. What will happen to its length?"}
    reply: >-
      A technician is building a gate in her workshop. She chooses a metal rod that fits the frame. She measures its
      length. Then she places the rod in the forge to heat it. She prepares to check it again.
user: |
  Topic: {{ topic }}
  Case: {{ case }}
