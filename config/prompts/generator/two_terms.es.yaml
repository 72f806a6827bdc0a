system: Escribe una pregunta de examen sobre la diferencia entre dos términos.
examples:
  - inputs: {feedback: [], terms: [clave primaria, clave ajena]}
    reply: ¿Cuál es la diferencia entre una clave primaria y una clave ajena?
