# Wording that shows a question's Bloom level, as regular expressions over lower-cased text.
# An `order` counts only as a command: at the start of a clause, or after one of the `lead_ins`.
# The highest level with an order or a phrase wins; with none, the question asks the reader to remember.
en:
  lead_ins: (can|could|would|might|will|do) you|you would|and(?= (analy|compar|evaluat|assess|propos|discuss|describ|explain))|you are (asked|tasked) to|your task is to|please|critically|briefly|then|now
  create:
    orders: design|create|develop|devise|propose|invent|compose|formulate|construct|build|draft|imagine and|come up with|write (an?|your own) (\w+ )?(story|essay|poem|proposal|plan)|suggest an? (new|novel|way|plan|experiment)
  evaluate:
    orders: evaluate(?! (the (integral|expression|limit|sum)|[\w(]*\d))|assess|critique|criticize|criticise|judge|justify(?! your)|defend|argue|appraise|recommend|debate|weigh|rank
    phrases: do you (agree|think)|in your (opinion|view)|to what extent|how (convincing|persuasive|effective|plausible|successful)|which( \w+){0,3} (is|would be) (the )?(better|best|more (convincing|suitable|appropriate|effective))|(^|\. )should|(is|was) it (right|wrong|fair|justified|ethical)|ethical (implications|considerations|concerns)|(objections?|criticisms?) (to|of|against|can)|what criteria|criteria (you|for|to)|analy[sz]e the (\w+ )?(performance|effectiveness)
  analyze:
    orders: analy[sz]e|compare|contrast|distinguish|differentiate|examine|investigate|break down|categori[sz]e|infer|deduce|prove|derive
    phrases: (how|in what ways?) (do|does|did|is|are|was|were) .{1,120}\b(differ|compare|different from|similar|alike|related?|affect|impact|influence|depend)|how .{1,80}\bdiffers?|strengths and weaknesses|advantages and disadvantages|pros and cons|(describe|discuss|what are) the (\w+ )?(challenges|impact|implications)|what (distinguishes|sets .{1,60} apart)|have in common|(^|\. )what (is|are) the (\w+ )?(relationships?|similarit(y|ies)) between|what assumptions?|what (can|could) (be|we|you) (inferred|concluded|infer|conclude)|what evidence|trade-?offs
  apply:
    orders: apply|calculate|compute|solve|demonstrate|implement|use|find|determine|estimate|convert|predict|perform|show|illustrate|simplify|evaluate|train|write an? (\w+ )?(program|function|script|code|loop)
    phrases: how (would|could|might|can|do) (you|we|one)(?! (explain|describe|define|know))|what (would|will) (happen|be|the|an?)|what happens .{0,80}\bif|how you (would|could|might)|(^|\. )(if|suppose|given|imagine)|how (can|could|would|might) .{1,120} be (used|applied)|how (would|will)|\d.{0,160}[.,] (what is|how (much|many|far|fast|long))|(what is|how (much|many|far|fast|long)) .{0,120}\b(if|when|with|of) .{0,60}\d+(\.\d+)? ?(%|[a-zµω°])
  understand:
    orders: explain|describe|discuss|summari[sz]e|interpret|outline|paraphrase|clarify|classify|(give|provide) an example
    phrases: why|how(?! (many|much|long|old|far|often|fast|large|big|high))|in your own words|what (happens|causes|makes|leads)|(purpose|role|significance|importance|effects?|impact|advantages?|drawbacks?|consequences?) of|what does it mean|differences? between|what (\w+ )?(role|effect|factors)|under what|for what reason|in what (way|sense)
es:
  lead_ins: puedes|podrías|podría|puede usted|por favor|brevemente|luego
  create:
    orders: diseñ(a|e|ar|arías)|cre(a|e|ar)|propón|proponga|invent[ae]|elabor[ae]|formul[ae]|desarroll[ae]|construy[ae]|redact[ae]
    phrases: cómo (diseñarías|diseñaría|crearías)
  evaluate:
    orders: evalú[ae]|evaluar|valor[ae]|critica|critique|juzga|juzgue|defiend[ae]|argument[ae]|recomiend[ae]
    phrases: estás? de acuerdo|en (tu|su) opinión|crees que|hasta qué punto|en qué medida|(cuál|qué \w+) (es|sería) (mejor|más (adecuad|convincent)\w+)|qué (objeción|crítica)
  analyze:
    orders: analiza|analice|analizar|compar(a|e|ar)|contrast[ae]|distingue|distinga|examin[ae]|deduce|deduzca|demuestr[ae]
    phrases: se (diferencian?|distinguen?|parecen?|relacionan?|comparan?)|difieren?|qué (distingue|relación)|cómo (afectan?|influyen?)|relación entre|en común|se puede (concluir|deducir|inferir)
  apply:
    orders: calcul(a|e|ar)|resuelv[ae]|aplica|aplique|us[ae]|utiliza|utilice|hall[ae]|determin[ae]|conviert[ae]|predice|prediga|escrib[ae] una? (programa|función|bucle)
    phrases: qué (pasaría|ocurriría|sucedería)|qué (pasa|ocurre|sucede) si|cómo (se )?\w+rías?n?|cómo (se puede|puedes|podemos)|(^|\. )(si|supón|suponga|dad[oa]s?)|\d.{0,160}[.,] (cuál es|cuánt[oa]s?)
  understand:
    orders: explica|explique|explicar|describ(e|a|ir)|resum[ea]|interpret[ae]|(da|pon) un ejemplo
    phrases: por qué|para qué|diferencias? (hay |existen? )?entre|cómo(?! se (llaman?|denominan?|conocen?|definen?))|qué (pasa|ocurre|sucede|causa|provoca|efecto|ventaja)s?|(propósito|papel|importancia|ventaja|finalidad) de|de qué (manera|forma)|qué significa que
fr:
  lead_ins: pouvez-vous|peux-tu
  create:
    orders: concevez|créez|proposez|inventez|élaborez|imaginez une?
  evaluate:
    orders: évaluez|jugez|critiquez|défendez
    phrases: à votre avis|dans quelle mesure|êtes-vous d'accord
  analyze:
    orders: analysez|comparez|distinguez|démontrez
    phrases: différences? entre|diffèrent|diffère|se distinguen?t?|en commun
  apply:
    orders: calculez|résolvez|appliquez|déterminez|utilisez
    phrases: que se passerait-il|^si|supposons
  understand:
    orders: expliquez|décrivez|résumez
    phrases: pourquoi|comment(?! (appelle|s'appelle|nomme))|rôle
de:
  lead_ins: bitte
  create:
    orders: entwirf|entwerfen|entwickle|entwickeln|erfinde|gestalten?
  evaluate:
    orders: bewerten?|beurteilen?|kritisieren?
    phrases: ihrer meinung|deiner meinung|inwieweit
  analyze:
    orders: analysieren?|vergleichen?|untersuchen?|beweisen?
    phrases: unterscheide[nt]|unterschiede?|gemeinsam
  apply:
    orders: berechnen?|lösen?|bestimmen?|wenden?
    phrases: was würde|was wäre|^wenn|angenommen
  understand:
    orders: erklären?|beschreiben?|erläutern?
    phrases: warum|weshalb|wieso|wozu|wie(?! (viele?|heißt|nennt|lange|groß))
pt:
  lead_ins: por favor
  create:
    orders: projete|crie|proponha|invente|elabore
  evaluate:
    orders: avalie|julgue|critique|defenda
    phrases: na sua opinião|até que ponto|você concorda
  analyze:
    orders: analise|compare|distinga|demonstre
    phrases: diferenças? entre|diferem?|em comum
  apply:
    orders: calcule|resolva|aplique|determine|use
    phrases: o que aconteceria|^se|suponha
  understand:
    orders: explique|descreva|resuma
    phrases: por que|porquê|para que|^como(?! se chama)
it:
  lead_ins: per favore
  create:
    orders: progetta|crea|proponi|inventa|elabora
  evaluate:
    orders: valuta|giudica|critica|difendi
    phrases: secondo te|in che misura|sei d'accordo
  analyze:
    orders: analizza|confronta|distingui|dimostra
    phrases: differenz[ae] (c'è )?[tf]ra|differisc\w+|in comune
  apply:
    orders: calcola|risolvi|applica|determina|usa
    phrases: cosa (succederebbe|accadrebbe)|^se|supponi
  understand:
    orders: spiega|descrivi|riassumi
    phrases: perché|in che modo|^come(?! si chiama)
