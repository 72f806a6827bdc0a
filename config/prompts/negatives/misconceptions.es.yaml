examples:
  - inputs: {question: "¿Por qué se echa sal en las carreteras?", answer: la sal baja el punto de congelación, count: 3, language: Spanish}
    reply: |
      - la sal desprende calor
      - el hielo no se pega a lo blanco
      - la sal endurece el asfalto
  - inputs: {question: "¿Qué es un arancel?", answer: un impuesto a las importaciones, count: 3, language: Spanish}
    reply: |
      - una ayuda a los exportadores
      - un permiso de trabajo
      - un préstamo entre gobiernos
