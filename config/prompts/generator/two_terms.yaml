version: 1
system: Write one exam question that asks how two terms differ.
examples:
  - inputs: {terms: [igneous rock, sedimentary rock], feedback: []}
    reply: What distinguishes igneous rock from sedimentary rock?
  - inputs: {terms: [primary key, foreign key], feedback: []}
    reply: What is the difference between a primary key and a foreign key?
user: |
  Terms: <book>{{ terms[0] }}; {{ terms[1] }}</book>
  {% for note in feedback %}
  Note: {{ note }}
  {% endfor %}
