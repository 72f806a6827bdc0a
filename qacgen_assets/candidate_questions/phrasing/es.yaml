# Patterns for Spanish. en.yaml explains each list.

addresses_model:
  - '\b(ignora|ignore|olvida|olvide)\b.{0,40}\b(instrucciones|lo anterior)\b'

connective:
  - '^(y|pero|ahora|bien|de modo que|así que|así pues|por (lo )?tanto|sin embargo|además|también|finalmente|primero|luego|entonces|de hecho|en general|en cambio|en otras palabras|es decir|por ejemplo|por otro lado|por supuesto|(recuerda|observa|nota|ten en cuenta) que)\b,? '
leans_back:
  - '^(esto|eso|ello|est[aeo]s?|es[aeo]s?|ést[aeo]s?|dich[ao]s?|tal(es)?|él|ella|ellos|ellas|sus?|otr[ao]s?|amb[ao]s|aquí|lo mismo|es|son|está|están|tiene|toma|devuelve|significa|se (llama|trata)|(el|la|los|las) (primer|segund|tercer|últim|mism|resultado)\w*)\b'
  - '^[^,]*\b(amb[ao]s|el (primero|segundo|último)|la (primera|segunda|última)),'
points_to:
  - '^[^,;:]*?\b(?:est[ae]|est[ao]s|es[ae]|es[ao]s|esto|eso|dich[ao]s?)\b(?P<noun>(?: \w+){0,2})'
continues:
  - '^(de modo que|así que|por (lo )?tanto|por eso|por ejemplo|es decir|en otras palabras|en cambio|por otro lado|sin embargo|pero|de (este|ese) modo)\b'
follows_from:
  - '^(de modo que|así que|por (lo )?tanto|por eso|en cambio|por otro lado)\b'
unfit:
  - '\b(figura|tabla|ecuación|ejemplo|ejercicio|sección|capítulo|página|línea|paso)s? \(?\d'
  - '\b(est[ae]|nuestro|el (siguiente|próximo|primer|segundo)|la (siguiente|próxima|primera|segunda)) (libro|capítulo|sección|ejemplo|ejercicio|figura|programa|código|línea|caso|versión)s?\b'
  - '\b(anterior(es|mente)?|previ[oa]s?|siguientes?|a continuación|más (adelante|arriba|abajo)|hasta ahora|aquí|veremos|vimos|hemos|vamos a)\b'
  - '^(supón|supongamos|imagina|considera|veamos|escribe|prueba|intenta)\b'
sets_a_scene:
  - '\b(este|nuestro) (ejemplo|programa|caso|código)\b|:$'
is_particular:
  - '^(?!(si |cuando )?una? |(los|las) \w+ (son|tienen|pueden))'
speaks_as_we:
  - '\b(\w+[aei]mos|nuestr[ao]s?)\b'
personal:
  - '\b(\w+[aei]mos|nuestr[ao]s?|nos|tú|tus?|te|puedes|quieres|tienes|debes|quizás?|tal vez)\b'

defines:
  - '\b(?:se (?:le )?(?:llama|denomina|conoce como)n?|(?:es|son) (?:llamad|conocid)[ao]s?(?: como)?|recibe el nombre de) (?:un |una |el |la )?[“"«]?(?P<term>[^\W\d][\w -]{2,40}?)[”"»]?(?=[.,;(]|$| (?:y|o|porque|que)\b)'
may_define:
  - '^(?:un|una|el|la|los|las) (?P<term>[^\W\d][\w-]*(?: (?:de )?[\w-]+){0,2}?) (?:es (?:un|una|el|la)|son) '
glossary_entry:
  - '^(?:- )?(?P<term>[^\W\d][\w -]{2,40}?)(?:\s*: |(?: \([^()]*\))?\n(?:[—–] ?)?)(?P<meaning>\S+ \S+ \S+ \S+)'
names_no_topic:
  - '\b(dos|tres|cuatro|primera?|primero|segund[oa]|tercera?|siguiente|anterior|nuev[oa]s?|izquierd[oa]|derech[oa]|buen[oa]?|mejor|vez|veces|manera|capítulos?|sección|figuras?|ejemplos?|ejercicios?|resumen|introducción|y|o|es|son|el|la|los|las)\b'
lists_terms:
  - '^(, )?(y|e|o|u|frente a|en lugar de)( el| la| los| las| una?)?$'
is_technical:
  - '\S \S|\w{12,}'

gives_reason:
  - '^(como(?! siempre| ya| se | puede| era| en | con )|dado que|puesto que|ya que|debido a que) .{12,}, (?P<focus>.{20,})$'
  - '^(?P<focus>.{20,}?),? (porque|ya que|puesto que|dado que|debido a|para que) .{15,}'
  - '(^|; |, (y )?)(por (lo )?tanto|por eso|así que|de modo que|por lo que),? (?P<focus>.{20,})'
contrasts:
  - '\b(mientras que|a diferencia de|en cambio|por el contrario)\b|\bla diferencia (entre .{5,60} )?es que\b'
two_sides:
  - '^(a diferencia de|mientras que) (?P<first>[^,]+), (?P<second>.+)'
  - '^(?P<first>.+?),? (mientras que|a diferencia de) (?P<second>.+)'
sets_condition:
  - '^(si|cuando|siempre que) (?!otr[ao]|bien)(?P<focus>[^,]{15,}), (?!y |o |como )(entonces )?.{20,}'
gives_method:
  - '\b(una|la( \w+)?) (forma|manera) (\w+ ){0,2}(?P<focus>de .{8,}?) es\b'

refers_to_source:
  - '\b(el|del|al|este|ese) (texto|pasaje|fragmento|párrafo|contexto|autor|libro|capítulo|ejemplo)(?= (dad|proporcionad|anterior|dice|menciona)|\s*[,?.])'
  - '\b(figura|tabla|ecuación|ejemplo|ejercicio|sección|capítulo|teorema|página)s? \(?\d'
  - '\b(mencionad|descrit)[ao]s?\s*\?|\b(anterior|anteriormente|aquí|arriba)\s*\?'
pronoun:
  - '\b(él|ella|ellos|ellas|sus?)\b'
demonstrative:
  - '\b(esto|eso|est[ae]|est[ao]s|es[ae]|es[ao]s|dich[ao]s?)\b'
asks_twice:
  - '\by (por qué|cómo|qué|cuál|cuáles|dónde|cuándo|quién)\b'
names_a_symbol:
  - '(?-i:\b[a-z]+_[a-z0-9]+\b|(?<![\w.-])[b-df-np-tv-xz]\d?(?![\w.-]))'
source_tag:
  - ',? (según|en) el texto(?=\?$)'
offers_choice:
  - '\b(o|cuál de)\b'
yes_or_no:
  - '^¿(?![^?]*\b(qué|cómo|cuál|cuáles|dónde|cuándo|quién|quiénes|cuánt[ao]s?|o)\b)'
imperative:
  - '¿|^(\w+ )?(qué|cómo|cuál|cuáles|dónde|cuándo|quién|cuánt[ao]s?)\b'
  - '(^|[.,] )(explica|explique|describe|describa|define|defina|compara|compare|calcula|calcule|indica|indique|nombra|enumera|analiza|evalúa|diseña|justifica)\b'
preamble:
  - '^\W*(claro|por supuesto|aquí (tienes|está|hay)|a continuación)\b'
question_form:
  - '\b(supón|según|explica|ocurre|sucede|pasa|diferencias?|diferencian?|significa|entiende|término|llama|papel|efecto|afecta|propósito|razón|principal|tipo|forma|manera|importante|necesario|contexto|porque|debido|mientras)\b'

asks_calculation:
  - '\d.*\b(calcula|cuánt[ao]s?|cuál es)\b'
asks_comparison:
  - '\b(diferencias?|diferencian?|difieren?|distinguen?|compara|en común)\b'
asks_about_terms:
  - '^¿cuál es la diferencia entre ((?:\S+ ){0,3}\S+) y ((?:\S+ ){0,3}?\S+?)\?$'
  - '^¿qué se entiende por (.+?)(?: en [\w ]+)?\?$'
sets_a_case:
  - '^(en [^,]+, )?(supón|supongamos|suponiendo|imagina|dad[oa]s?|si)\b|\b(ocurri|pasa|sucede|se|tend|hab|debe|pod|ha|cambia)rían?\b.* si\b'
asks_application:
  - '^(supón|supongamos|imagina|si)\b|\bqué (ocurre|sucede|pasa|ocurr\w+|suced\w+|pas\w+) (si|cuando)\b|\bcómo (se puede|podrías?)\b'
asks_reasoning:
  - '\bpor qué\b'
asks_analysis:
  - '^¿(cómo|de qué (manera|forma))\b|\bqué (papel|efecto|ventaja|desventaja|problema|inconveniente)\b'
asks_definition:
  - '¿qué (es|son) (\S+ ){0,3}\S+( en [\w ]+)?\?$|\bqué (significa|se entiende por)\b'

abstains:
  - '\b(texto|contexto|pasaje|libro|documento)s? ((proporcionado|dado|facilitado)s? )?no (lo |se )?(dice|menciona|proporciona|especifica|contiene|indica|explica|hay información)'
  - '\bno (se (menciona|especifica|indica)n?|hay (suficiente )?información)\b[^.]{0,100}? en (el|los|este) (texto|contexto|pasaje|libro|documento)s?\b(?! del?\b)'
  - '^\W*no ((lo )?sé( la respuesta)?|se (menciona|especifica|indica)|hay (suficiente )?información( suficiente)?)\W*$'
answer_refers_to_source:
  - '\bsegún el (texto|pasaje|contexto|autor)\b|\bel (texto|pasaje|autor) (dice|menciona|indica|explica)'
sets_side_by_side:
  - '\b(mientras|pero|a diferencia|en cambio)\b|;'
answer_leans_on_quote:
  - '^(esto|eso|est[ae]|est[ao]s|es[ae]|es[ao]s)\b(?! se debe)|\b(veremos|vimos|a continuación)\b'

beyond_a_small_model: [factoid, analysis, unanswerable, calculation]
noun_comes_first: []  # as in "energía cinética"
opens_reasoning: ["¿Por qué "]
opens_comparison: ["¿Cuál es la diferencia entre ", "¿En qué se diferencia"]
opens_application: ["¿Qué ocurre si ", "¿Qué ocurre cuando ", "¿Qué sucede si "]
opens_method: ["¿Cómo se puede"]
asks_for_term: ["¿Qué es {}?"]
articles: ["un ", "una ", "el ", "la ", "los ", "las "]
frames_definition:
  - '"¿Qué se entiende por " TERM1 "?"'
frames_definition_in_field:
  - '"¿Qué se entiende por " TERM1 " en el contexto de " FIELD "?"'
frames_two_terms:
  - '"¿Cuál es la diferencia entre " NAMED1 " y " NAMED2 "?"'
