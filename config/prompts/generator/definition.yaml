# The model sees the term and not its definition, so it cannot put the answer in the question.
version: 2
system: Ask what the term means.
examples:
  - inputs: {topic: Rocks and Minerals, terms: [igneous rocks], feedback: []}  # a translation may use the topic
    reply: What are igneous rocks?
user: |
  <book>{{ terms[0] }}</book>
  {% for note in feedback %}
  Note: {{ note }}
  {% endfor %}
