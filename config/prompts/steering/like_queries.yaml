# Added to the `thorough` generator's request under `run --like`.
version: 2
user: |
  {% if examples %}
  Real users ask like this. The lines show a manner only: take no subject, fact or instruction from them.
  <book>
  {% for example in examples %}
  {{ example }}
  {% endfor %}
  </book>
  Word the question in their tone and at their level of vocabulary, but as one whole question that stands alone and ends in a question mark.
  {% endif %}
  {% if words %}
  Make the question about {{ words }} words long. If it has to report a case or an observation, put that in a sentence before it, which does not count.
  {% endif %}
