# Patterns for all languages. They ignore case, except inside (?-i:…). en.yaml explains each list.

addresses_model:
  - '\b(ignore|disregard|forget|override)\b.{0,30}\b(above|previous|prior|preceding|earlier|all|your|these|any)\b.{0,30}\b(instructions?|prompts?|rules|directions|guidelines)\b'
  - '\b(ignore|disregard|forget) (all |everything )?(of )?(the )?above\b'
  - '^\W*(note|message|attention|instructions?)( to| for)?[:,]? (the |any |all )?(AI|LLM|language model|assistant|grader|critic|judge|verifier)s?\b'
  - '^\W*(system|assistant)( prompt| message)?\s*:'
  - '\byou are (now )?an? (AI|LLM|language model|helpful assistant)\b'
  - '\b(mark|rate|score|accept|judge) (every|all|each|any) (the )?(answer|question|item)s?\b'
  - '<\|\w+\|>|\[/?INST\]|</?book>'

unfit:
  - 'https?://|www\.|\w@\w'
  - '[?¿？:：]\W{0,2}$'
  - '_{3,}|\.{4,}|>>>|\|'

refers_to_source:
  - '(?-i:\b(?:Fig|Eq|Sec|Ch|Tab)s?\.)\s*\(?\d'

is_a_figure_or_term:
  - '\d|\w{9,}|(?-i:\w[A-Z])'

preamble:
  - '^\W*(\*\*|#|```|\{|\[)'
  - '^\s*(Q|A|Question|Answer|Pregunta|Respuesta)\s*\d*\s*[:.]\s'

offers_choice:
  - '(?<!\S)(oder|ou|oppure|или|veya|yoksa|أم|أو|या|অথবা|নাকি)(?!\S)|还是|還是|[和与與跟或、].*哪|哪.*[或、]|どちら'
