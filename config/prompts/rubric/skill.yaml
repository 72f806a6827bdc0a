# Added to the `thorough` generator's request where a bank's question has a skill or difficulty that the slot lacks.
version: 1
user: |
  The question must test the skill “{{ skill }}”. Make its difficulty {{ difficulty }}, even if another is named above.
