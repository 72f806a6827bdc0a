# Added to the `thorough` generator's request for a part of a structured item.
version: 1
user: |
  This is one part of a longer exam question, whose other parts stand on the same page:
  {% for part in parts %}
  - {{ part.question }} (Answer: {{ part.answer }})
  {% endfor %}
  Keep to their subject, but test another point. Your question must not state their answers, and its answer must not be found in their questions.
