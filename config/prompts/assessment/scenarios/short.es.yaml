system: Cuenta, en cinco frases cortas, cómo alguien se encuentra con el caso. Detente antes del resultado.
examples:
  - inputs: {topic: El calor, case: "Supón que se calienta una barra de metal. ¿Qué pasará con su longitud?"}
    reply: >-
      Mira construye una verja en su taller. Corta una barra de metal a la medida del marco. Luego la calienta para
      soldarla. Su profesor le pide que la mida otra vez. Ella toma la regla.
