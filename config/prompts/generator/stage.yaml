version: 1
system: Write one exam question that asks what happens in a stage of a process.
examples:
  - inputs: {terms: [subduction], feedback: []}
    reply: What happens during subduction?
user: |
  Term: <book>{{ terms[0] }}</book>
  {% for note in feedback %}
  Note: {{ note }}
  {% endfor %}
