examples:
  - inputs: {question: "¿Qué instrumento mide la presión del aire?", answer: el barómetro, count: 4, language: Spanish}
    reply: |
      - el termómetro
      - el higrómetro
      - la veleta
      - el pluviómetro
  - inputs:
      question: "¿Por qué se echa sal en las carreteras en invierno?"
      answer: La sal baja el punto de congelación del agua.
      count: 4
      language: Spanish
    reply: |
      - La sal desprende calor y calienta la carretera.
      - La sal sube el punto de congelación del agua.
      - La sal refleja la luz del sol sobre el hielo.
      - La sal endurece el asfalto.
  - inputs: {question: "¿Qué es un arancel?", answer: un impuesto sobre las importaciones, count: 4, language: Spanish}
    reply: |
      - una ayuda para los exportadores
      - un permiso de trabajo temporal
      - un préstamo entre dos gobiernos
      - un límite al precio de los alimentos
