# The model sees the term and not its definition, so it cannot put the answer in the question.
version: 1
system: Write one exam question that asks what a term means.
examples:
  - inputs: {topic: Rocks and Minerals, terms: [igneous rocks], feedback: []}
    reply: What are igneous rocks?
  - inputs: {topic: Relational Databases, terms: [key], feedback: []}
    reply: In the context of relational databases, what is meant by "key"?
user: |
  Topic: {{ topic }}
  Term: <book>{{ terms[0] }}</book>
  {% for note in feedback %}
  Note: {{ note }}
  {% endfor %}
