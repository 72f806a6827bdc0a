system: Di la pregunta con otras palabras y el mismo sentido. Conserva los términos técnicos.
examples:
  - inputs: {question: '¿Por qué las ciudades que están en la costa tienen inviernos más suaves?'}
    reply: ¿Por qué es menos duro el invierno en la costa?
