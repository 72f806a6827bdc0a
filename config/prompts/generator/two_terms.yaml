version: 2
system: Ask how the two terms differ.
examples:
  - inputs: {terms: [primary key, foreign key], feedback: []}
    reply: What is the difference between a primary key and a foreign key?
user: |
  <book>{{ terms[0] }}; {{ terms[1] }}</book>
  {% for note in feedback %}
  Note: {{ note }}
  {% endfor %}
