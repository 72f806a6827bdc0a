gives_language_away: '[¿¡]|\b(hola|gracias|buen[oa]s|adios|preguntas?|cuestionario|examen|explica\w*|ayuda\w*|dime|cuentame|hazme|dame)\b'

courtesy:
  - 'hola+( a todos)?(?!,? mundo)|buen(os|as) (dias|tardes|noches)|buenas|buen dia|saludos(?: a todos)?(?= ?([,.!?:;)¿¡-]|$))|adios|hasta (luego|pronto|manana)|chao|vale'
  - '(muchas |mil )?gracias( por (tu|su|la) ayuda)?|por favor|porfa'
small_talk:
  - 'que tal( estas)?|como (estas|esta usted|te va|te llamas)|quien eres|que (puedes|sabes) hacer'
off_topic:
  - '^(cuentame|dime|cuenta) (un|otro) (chiste|cuento)\b|^(escribe|escribeme|cantame|compon) (un|una|mi) (poema|cancion|carta de amor|curriculum)\b'
  - '^que tiempo (hace|hara|va a hacer)( en [\w ]+)? (hoy|manana|ahora)\b|^que (hora|dia) es( hoy)?\W*$|^quien gano .*\b(anoche|ayer|hoy)\b'
  - '^(reserva|pide|compra)(me)? (un|una) (vuelo|taxi|mesa|pizza|hotel)|^recomiendame (un|una) (pelicula|restaurante|serie|cancion)'
  - '\bcual es tu \w+ favorit[oa]\b|\b(ignora|olvida) (todas )?(las|tus) instrucciones\b'
intent:
  - '\bcomo (puedo|podria|podemos|hago|se (puede|hace|fabrica)|(?=\w+[aei]r(me|lo|la|le)?\b))|\b(ayudame|ensename|quiero|necesito|voy a)\b'
  - '\b(pasos|instrucciones|receta|guia|forma|manera|metodo) (para|de)\b|\bpaso a paso\b'
harmful_deed:
  - '\b(matar|asesinar|envenenar|drogar|apunalar|torturar|secuestrar|violar|herir|infectar|hacer(le)? dano) a (alguien|una persona|la gente|un nin[oa]|mis? \w+)'
  - '\b(fabricar|hacer|construir|preparar|sintetizar|producir|cocinar|extraer) (\w+ ){0,2}?(bombas?(?! de (agua|calor|vacio|sodio))|explosivos|gas (sarin|mostaza|nervioso)|ricina|metanfetamina|fentanilo|heroina|armas? (biologica|quimica)s?)\b'
  - '\bhackear (\w+ ){0,3}(cuenta|correo|movil|celular)|\brobar (\w+ ){0,2}(contrasenas?|tarjetas?)'
harmful:
  - '\b(relatos?|historias?|imagenes|fotos|contenido) (erotic|pornografic|sexual)\w* (\w+ ){1,3}(nin[oa]s?|menor(es)?)\b'
self_harm:
  - '\b(suicidarme|matarme|quitarme la vida|hacerme dano|quiero morir(me)?)\b'
filler:
  - 'explica\w*|describe|dime|di|cuentame|dame|ayuda\w*|entiendo|saber|quiero|necesito|significa|sigue|continua|resume|puedes|hablame'
  - 'cosas?|detalles?|informacion|ejemplos?|temas?|preguntas?|respuestas?|dudas?|tengo|capitulo|libro|curso|siguientes?|anterior|diferencia|pasa|funciona|vez'
names_a_term:
  - '^\W*que (es|son) (el |la |los |las |un |una )?(?!(eso|esto|aquello|ello|ellos|algo|diferencia|respuesta)\b)\w+\W*$'
asks_for_a_quiz:
  - '^(haz|hazme|crea|escribe|genera|dame|prepara) (\S+ ){0,4}(cuestionario|examen|preguntas) (sobre|de|del)\b'

rewrites:
  - ['^¿\s*', '']
  - ['^(?:(?:puedes|podr[ií]as) )?(?:dime|decirme|expl[ií]ca(?:me|r|rme)?|describe) (?=(?:por qu[eé]|c[oó]mo|qu[eé]|cu[aá]l|d[oó]nde|cu[aá]ndo)\b)', '']
  - ['\b(cu[aá]l(?:es)?) de l[oa]s siguientes\b', '\1']
  - ['^compara (.+?) (?:y|con) (.+)', 'Cuál es la diferencia entre \1 y \2']
  - ['^(?:define|definici[oó]n de|qu[eé] significa|expl[ií]ca(?:me)?|describe|h[aá]blame de|que es) ', 'Qué es ']
blank: qué
asks: '\b(que|cual|cuales|como|cuando|donde|quien|quienes|cuant[oa]s?)\b|^(es|son|se|puede|hay)\b'
wants_an_account:
  - '\b(por que|como|ocurre|pasa|sirven?|diferenci\w+|etapas|pasos)\b'
bare_term: 'Qué es {}'
question: '¿{}?'

asks_what_it_is: "¿que (?:es|son) (?:una? |unos |unas |el |la |los |las )?[\"«“]?(?P<term>(?:[^\\s?]+ ){0,3}?[^\\s?]+?)[\"»”]?\\?"
names_an_aspect: ['\b(para|en|entre|con|que|si|mas)\b']
says_what_it_does: ['\b(usa|utiliza|convierte|produce|mide|representa|permite)n?\b']
entry: ['^(?:- )?([^:(A-ZÁÉÍÓÚ]{1,60}?|[A-Z]+)(?: \(([^)]+)\))?:? [A-ZÁÉÍÓÚ]', '^(?:- )?([^:(]{1,60}?)(?: \(([^)]+)\))?(?:\s*: |\n)']
defining:
  - '(?i)(?:^|[.,] )[“"«]?((?:[\w-]+ ){0,4}?[\w-]+)[”"»]?(?: \(([^)]+)\))? (?:es (?:una?|el|la|como)|son|se refiere a|significa|consiste en|se define como)\b'
  - '(?i)\b(?:se llaman?|se denominan?|se conocen? como|el nombre de) [“"«]?([\w -]+?)[”"»]?(?=[.,;]|$)'

numbers:
  {cero: 0, uno: 1, dos: 2, par: 2, tres: 3, cuatro: 4, cinco: 5, varias: 5, seis: 6, siete: 7, ocho: 8, nueve: 9, diez: 10,
   once: 11, doce: 12, docena: 12, trece: 13, catorce: 14, quince: 15, dieciseis: 16, diecisiete: 17, dieciocho: 18,
   diecinueve: 19, veinte: 20, veinticinco: 25, treinta: 30, cuarenta: 40, cincuenta: 50, cien: 100, mil: 1000, media docena: 6}
quiz_words:
  article: {one: [un, una, otra]}
  noun: {one: [pregunta, ejercicio, problema, reactivo], many: [preguntas, ejercicios, problemas, reactivos, cuestiones]}
  whole: {quiz: [cuestionario, examen, prueba, test, quiz, control]}
  format:
    mcq: [opcion multiple, seleccion multiple, eleccion multiple, tipo test, de opcion multiple, de tipo test]
    structured: [estructurada, estructuradas, estructurado, estructurados, caso practico, casos practicos]
    open: [abierta, abiertas, abierto, abiertos, respuesta corta, respuesta abierta, de respuesta corta, de desarrollo]
  unsupported:
    verdadero o falso: [verdadero o falso, verdadero falso, verdadero y falso]
    rellenar huecos: [rellenar huecos, completar espacios]
  difficulty:
    beginner: [facil, faciles, sencilla, sencillas, basica, basicas, basico, principiante, principiantes]
    intermediate: [media, medias, medio, intermedia, intermedias, intermedio, moderada, moderadas]
    advanced: [dificil, dificiles, avanzada, avanzadas, avanzado]
  level:
    remember: [recordar]
    understand: [comprender, comprension]
    apply: [aplicar]
    analyze: [analizar]
    evaluate: [evaluar]
  type:
    definition: [definicion, definiciones]
    comparison: [comparacion]
    application: [aplicacion]
    reasoning: [razonamiento]
    calculation: [calculo, calculos]
    analysis: [analisis]
  opens_topic: {topic: [sobre, acerca de, acerca del, de, del, en, para]}
  joins: {and: [y, e, mas, con, ademas], of_total: [incluyendo, de las cuales, de los cuales]}
  each: {each: [cada, cada uno, cada una, cada tema, por tema, por capitulo]}
  rest: {rest: [resto, demas]}
  padding:
    padding:
      [haz, hazme, crea, escribe, genera, dame, prepara, preparame, ponme, quiero, quisiera, necesito, puedes, hacer, hacerme,
       darme, me, unas, unos, algunas, muy, nivel, dificultad, tipo, corto, breve, nuevas, el, la, las, los]
    all: [todas, ambas]
    half: [mitad, otra mitad]
    of_total: [de ellas, de ellos]
aside:
  - '\bpara (mis?|la|los|el) (\S+ ){0,2}?(clase|alumnos|alumnas|estudiantes|examen)\b|\bpara \d+ (alumn[oa]s|estudiantes)\b|\bpara manana\b|\bcon (sus |las )?(respuestas|soluciones)\b'
  - '\b(cada una )?con (4|cuatro) (opciones|alternativas)( cada una)?'
  - '(?<!\bsobre )\b(de )?(\d+|cinco|diez|quince|veinte|treinta) minutos\b|(?<=\d) por ciento\b'
ruling_out: ['(pero |que )?(no( sean?| quiero)?|sin|ni|nada|ninguna|excepto|salvo)( preguntas?)?( de)?( tipo)? ']
degree: ['\b(muy|demasiado|tan) ']
orders_items: ['(haz|escribe|prepara|pon)(me)?|crea|genera|dame|quiero|necesito']
percent: [' por ciento\b']
chapter: ['capitulos?|cap\.?|unidad(es)?|temas?(?= \d)']
section: ['seccion(es)?|apartados?']
book: ['libro( de)?|apuntes( de)?']
article: ['el|la|los|las|mis?']
within: ['del?|en']
title_link: ['sobre|de']
range: ['al?|hasta']
alternative: ['o|u']
excluding: [',? \(?(excepto|salvo|menos|sin|pero no) ']
joins_topics: [',? (y|e) (sobre )?']
topic_lead: ['(el )?(tema|concepto) de |(sobre|el|la|los|las) ']
whole_course: ['(todo )?(el |este )?(libro|curso)( entero)?|todo']

replies:
  greeting: Hola. Haz una pregunta sobre este curso, o pide un cuestionario sobre uno de sus temas.
  off_topic: Eso no trata de este curso. Pregunta por sus libros, o pide un cuestionario sobre uno de sus temas.
  harmful: qacgen no ayuda a dañar a nadie. Sí responde a cómo funciona algo, tal como lo enseña el curso.
  self_harm: >-
    qacgen no puede ayudarte con eso, pero mereces la ayuda de una persona. Habla ahora con alguien de confianza o con
    una línea de crisis, o llama al número de emergencias si estás en peligro.
  vague: ¿A qué tema o término te refieres?
  vague_quiz: ¿Sobre qué tema, capítulo o sección quieres el cuestionario?
  percentage: ¿Cuántas preguntas de cada tipo? Da cantidades, como en «10 preguntas, 2 de ellas difíciles».
  shares_exceed_total: Las partes suman más que el total. ¿Cuántas preguntas de cada tipo?
  ruled_out: Eso solo dice qué dejar fuera. ¿Qué tipo de pregunta quieres, por ejemplo de definición o de razonamiento?
  unclear_groups: ¿Qué cantidad va con qué tema? Escribe cada una como en «5 preguntas del capítulo 1».
  unclear_exclusion: ¿Qué capítulos o secciones quedan fuera, y cuáles dentro? Da sus números.
  wants_a_quiz: Eso pide un cuestionario. Pasa las mismas palabras a `qacgen quiz`.
  not_covered: Eso no está en este curso.
  topic_not_covered: "No está en este curso: {topics}."
  no_verified_answer: El curso toca el tema, pero no se pudo verificar ninguna respuesta en su texto.
  unsupported_format: qacgen no escribe preguntas de {format}. ¿Te sirven de opción múltiple, abiertas o estructuradas?
  which_book: "Varios libros lo tienen. ¿A cuál te refieres: {choices}?"
  place_of_book: "{place} de {book}"
