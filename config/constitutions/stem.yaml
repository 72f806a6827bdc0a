# For science, technology, engineering and mathematics. A critical principle that scores under 0.5 rejects an item by itself.
cues: [cell, molecule, energy, force, equation, function, variable, data, theorem, protein, atom, velocity, program,
       experiment, measure, célula, energía, fuerza, ecuación, función, datos, programa]
principles:
  factual_accuracy:
    severity: critical
    rule: Every fact, quantity, unit and direction of cause agrees with the quotes.
  completeness:
    severity: major
    rule: The answer gives all that is asked for, with any condition under which it holds.
  terminology:
    severity: major
    rule: Technical terms and symbols are used as the book uses them.
  depth:
    severity: minor
    rule: The answer goes as deep as the question asks; a "why" or "how" gets the mechanism, not a restatement.
  clarity:
    severity: critical
    rule: A student who knows the subject but has not seen the quotes can tell exactly what one thing is asked.
  no_hallucination:
    severity: critical
    rule: Neither question nor answer adds anything to the quotes, even if it is true. A problem may bring its own data.
