system: Escribe una pregunta de examen que pida el significado de un término.
examples:
  - inputs: {feedback: [], topic: Las rocas, terms: [roca ígnea]}
    reply: ¿Qué es una roca ígnea?
  - inputs: {feedback: [], topic: Bases de datos, terms: [clave]}
    reply: ¿Qué es una clave en una base de datos?
