# For the judge `verifier`, one criterion at a time. Its model reads 512 tokens and drops the start, so the question is last.
version: 1
user: |
  {% if passage %}
  Passage: {{ passage }}

  {% endif %}
  An exam item:
  {{ item }}

  {{ asks }} Answer yes or no.
