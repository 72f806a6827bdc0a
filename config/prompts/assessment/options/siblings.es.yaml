system: Nombra otras cuatro cosas de la misma clase que la respuesta. Ninguna responde a la pregunta.
examples:
  - inputs: {question: "¿Qué órgano produce la bilis?", answer: el hígado}
    reply: el páncreas, el bazo, el estómago, el riñón
