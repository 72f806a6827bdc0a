# For history, philosophy, literature and law. A critical principle that scores under 0.5 rejects an item by itself.
cues: [moral, ethic, philosoph, argument, belief, society, government, century, political, culture, religio, war, poem,
       novel, justice, ética, filosof, sociedad, gobierno, siglo, polític, guerra]
principles:
  factual_accuracy:
    severity: critical
    rule: Names, dates and claims agree with the quotes, and a view is given as its holder's, not as fact.
  completeness:
    severity: major
    rule: The answer gives all that is asked for, and keeps the book's qualifications.
  terminology:
    severity: minor
    rule: Concepts and schools of thought go by the book's names for them.
  depth:
    severity: major
    rule: The answer goes as deep as the question asks; a "why" or "how" gets the reasoning, not a restatement.
  clarity:
    severity: critical
    rule: A student who has not seen the quotes can tell what one thing is asked, and about whose view or which period.
  no_hallucination:
    severity: critical
    rule: Neither question nor answer adds a claim, motive or reading to the quotes. A problem may bring its own case.
