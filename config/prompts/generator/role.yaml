version: 1
system: Write one exam question that asks what a thing is for.
examples:
  - inputs: {terms: [database index], feedback: []}
    reply: What is the role of a database index?
user: |
  Term: <book>{{ terms[0] }}</book>
  {% for note in feedback %}
  Note: {{ note }}
  {% endfor %}
