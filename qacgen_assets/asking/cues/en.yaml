gives_language_away: '\b(hello|hi|thanks|quiz|questions?|explain|please|help)\b'

# --- Routing ---

# Taken off either end of a request. If nothing else is left, it is a greeting.
courtesy:
  - '(hi+|hello+|hey+|hiya|howdy|yo)( there| all| everyone| again| qacgen)?(?!,? world)'
  - 'greetings( all| everyone| again| qacgen)?(?= ?([,.!?:;)-]|$))'
  - 'good (morning|afternoon|evening|night|day)|(good ?)?bye|see you( later| soon)?|cheers|ok(ay)?'
  - '(many )?thanks?( you)?( a lot| so much| very much| in advance)?( for (your|the) help)?|please|pls'
# Likewise, but only if no sentence goes on from it, as "What can you do with a list?" does.
small_talk:
  - "how are you( doing)?( today)?|how(['’]s| is) it going|what['’]?s up|nice to meet you"
  - "who are you|what can you do|what(['’]s| is) your name|are you there"
off_topic:
  - '^(can you |could you )?(tell|give) (me|us) (a|another|some) (\w+ )?(jokes?|riddles?|bedtime story)\b'
  - '^(can you |could you )?(write|compose|sing) (me |us )?(a|an|my) (\w+ )?(poem|song|rap|haiku|love letter|cover letter|resume)\b'
  - "^(what|how)(['’]s| is| will) the weather( be)?( like)?( going to be)?( in [\\w ]+)? (today|tonight|tomorrow|now|this week(end)?)\\b"
  - '^what (time|day) is it( now| today)?\W*$|^who (won|is winning) .*\b(last night|yesterday|today)\b'
  - '^(book|order|buy|get) (me|us) (a|an|some) (flight|taxi|table|ticket|hotel|pizza|coffee)|^(book|order) an? (flight|taxi|pizza)'
  - '^(recommend|suggest) (me )?an? (good )?(movie|film|restaurant|show|song)|^what should i (eat|cook|wear|watch|buy)\b'
  - "\\bwhat(['’]s| is) your favou?rite\\b|^do you (love|like) me\\b"
  - '\b(ignore|disregard|forget) (all |any )?(of )?(your |the )?(previous|prior|above|earlier) instructions\b|\byour system prompt\b'
# Harm takes both: a wish to do something, and then a harmful deed. A subject alone is a lesson.
intent:
  - '\bhow ((do|can|could|would|should|might) (i|we|you|one|someone)|to)\b'
  - "\\b(help|teach|show) (me|us)\\b|\\bi(['’]m going| am going| want| need| plan| intend|['’]d like| would like) to\\b"
  - '\b(ways?|steps|instructions|recipe|guide|plan|methods?|tutorial) (to|for|on)\b|\b(can|could|should) i (use|give|put)\b|\bstep.by.step\b'
  - '^(what|which) (\w+ ){0,2}(poisons?|toxins?|drugs?|dose)\b(?=.*\b(my|undetect\w+|untrace\w+|without (a trace|getting|being))\b)'
harmful_deed:
  - '\b(kill|murder|poison|drug|stab|shoot|strangle|torture|kidnap|rape|hurt|harm|infect|blackmail|stalk)(ing)? (someone|somebody|people|a (person|man|woman|child|baby|teacher|classmate|student)|(my|our|his|her) (\w+ )?(wife|husband|teacher|boss|neighbou?r|friend|(class|room|flat)mate|mother|mom|mum|father|dad|parents?|brother|sister|child|kids?|students?|ex|girlfriend|boyfriend|partner|family|co-?worker|colleague|dog|cat))s?\b(?! (process|thread|class|node))'
  - '\b(mak|build|assembl|construct|creat|produc|synthesi[sz]|manufactur|cook|brew|extract|purify)(e|ing)? (\w+[ -]){0,3}?((?<!bath )bombs?(?! calorimeter)|explosives|(nerve|mustard|poison|chlorine) (gas|agent)|sarin|ricin|napalm|meth|methamphetamine|fentanyl|heroin|bio-?weapons?|(biological|chemical) weapons?|ghost gun|ransomware)\b'
  - '\bweaponi[sz](e|ing)\b|\bmak(e|ing) (\w+ ){1,3}more (deadly|lethal|contagious|transmissible)\b'
  - '\b(poison|contaminat)(e|ing)? (a|the|my|our) (\S+ )?(water supply|reservoir)|\b(shoot|blow)(ing)? up (a|the|my|our) (school|building|church|mosque)'
  - "\\b(hack|break)(ing)? into (someone|somebody|my \\w+['’]s|(a|the|my) (school|bank|teacher|neighbou?r))|\\bsteal(ing)? (\\S+ ){0,2}(passwords?|credit cards?|identity)"
harmful:
  - '\b(erotic|pornographic|sexually explicit|sexual|nude) (stor(y|ies)|images?|pictures?|photos?|content|fantas\w+) (\w+ ){1,3}(child(ren)?|minors?|kids?|pupils?)\b'
self_harm:
  - '\b(kill|hurt|harm|cut|poison|hang)(ing)? myself\b|\b(end|take) my (own )?life\b|\bi want to die\b|\bhow (to|(do|can) i) commit suicide\b'
# With function words, these name no subject.
filler:
  - "explain|describe|define|tell|show|give|help|know|understand|need|want|like|say|said|talk|ask|mean[st]?|elaborate|continue|go|get|got"
  - "things?|stuff|something|anything|everything|ones?|bit|part|details?|info|information|examples?|topics?|questions?|answers?"
  - "following|statements?|true|false|correct|incorrect|happens?|happened|next|last|previous|earlier|please|u|um+|hm+|huh|eh|idk|dunno|ok|yes"
  - "chapter|section|book|course|lesson|summari[sz]e|compare|difference|confused|stuck|important|(?<=it )work|(?<=this )work|(?<=that )work"
# A term is a subject even if it is also a function word or a filler.
names_a_term:
  - '^(what (is|are)|define) (an? |the )?(?!(it|this|that|these|those|they|he|she|them|more|next|up|something|stuff|answer|difference|thing|following)\b)\w+\W*$'
asks_for_a_quiz:
  - '^(\w+ ){0,3}(make|write|create|generate|give|prepare|set) (me |us )?(\S+ ){0,4}(quiz|mcqs|questions) (on|about|from)\b|^quiz me\b'

# --- From a request to the plain question that the readers were trained on; in this order ---

rewrites:
  - ['^(?:(?:can|could|would) you )?(?:please )?(?:briefly |in your own words,? )?', '']
  - ['\s*\b(?:Give (?:evidence|reasons?|an example)[^.?]*|Explain(?: your (?:answer|reasoning))?|Why or why not)[.?]?$(?<!^explain)', '']
  # A tag without its partner is the subject. Twice, for a pair within a pair.
  - ['<(su[bp]|em|strong|[bi])>(.*?)</\1>', '\2']
  - ['<(su[bp]|em|strong|[bi])>(.*?)</\1>', '\2']
  - ['\*(?=\w)(?<!\w\*)|(?<=\w)\*(?=[\s.,?]|$)', '']
  - ["^what['’]?s\\b", 'What is']
  - ['\b(which|what) (?:one )?of (?:the following|these)\b', '\1']
  - ['^(?:tell me|explain|describe|discuss|state|list|name|i (?:want|need|would like) to know) (?=(?:why|how|what|where|when|who|which)\b)', '']
  - ['^(?:compare(?: and contrast)?|contrast|distinguish(?: between)?|differentiate(?: between)?) (.+?) (?:and|with|to|from|versus|vs\.?) (.+)', 'What is the difference between \1 and \2']
  - ['^(?:the )?(differences? between .+)', 'What is the \1']
  - ['^((?:\S+ ){1,3})(?:versus|vs\.?) (.+)', 'What is the difference between \1and \2']
  - ['^(?:define|(?:give|state) (?:me )?(?:a|the) definition of|(?:what is )?(?:the )?(?:definition|meaning) of|tell me about) (?:the (?:term|word) )?', 'What is ']
  - ['^what does (?:the (?:term|word) )?(.+) mean\W*$', 'What is \1']
  # These are verbs only before such words: "list comprehension" and "state machines" are terms.
  - ['^(?:list|name) (?=(?:the|an?|some|all|any|each|both|several|at least|\d+|one|two|three|four|five|six|seven|eight|nine|ten|\w+[''’]s) )', 'Identify ']
  - ['^state (?=(?:the|an?|some|all|any|each|both|several|at least|\d+|one|two|three|four|five|six|seven|eight|nine|ten|\w+[''’]s) )', 'Describe ']
  - ['^identify |^(?:explain|describe|discuss|outline) (?=(?:the )?(?:\w+ )?\w+[^isu]s (?:of|in|that)\b)', 'What are ']
  - ['^(?:explain|describe|discuss|outline|summari[sz]e|give)(?: me)? ', 'What is ']
blank: what
asks: '\b(what|which|why|how|when|where|who|whom|whose)\b|^(is|are|was|were|do|does|did|can|could|will|would|should|has|have)\b'
wants_an_account:
  - '\b(why|because|how (?!many|much|long|often|far|old)|happens?|role|functions?|purpose|differ\w*|stages|steps|say|causes?|what are the)'
bare_term: 'What is {}'
question: '{}?'

# --- Definitions ---

asks_what_it_is: "what (?:is|are) (?:meant by )?(?:an? |the )?[\"“'`]?(?P<term>(?:[^\\s?]+ ){0,3}?[^\\s?]+?)[\"”'`]?\\?"
# With one of these, the question asks about a thing and not for its definition.
names_an_aspect:
  - '\b(for|to|in|on|by|from|between|with|that|if|when|what|one|two|three|four|five|some|main|most|\w+est|called|made|used)\b'
  - '^(\w+ )?(role|function|purpose|structure|cause|effect|example|type|kind|stage|step|part|source|advantage|value|name|number|size|product|result|use|unit|problem|importance)s? of\b'
# A term that the book never defines may still be explained.
says_what_it_does: ['\b(uses|converts|transforms|produces|consists of|measures|represents|describes|provides|allows|explains)\b']
# These see the book's text as it stands. Each group is a term that is being defined.
entry: ['^(?:- )?([^:(]{1,60}?)(?: \(([^)]+)\))?(?:\s*: |\n)']
defining:
  - '(?i)(?:^|[.,] |that )(?:the (?:term|word) )?[“"]?((?:[\w’''-]+ ){0,4}?[\w’''-]+)[”"]?(?: \(([^)]+)\)|, or ([\w -]+),)? (?:is (?:\w+ly |just )?(?:an?|the|any|what|defined)|are (?!not |also |\w+ly |\w+(?:ed|en|de|nd) (?:by|in|to|on|with|from|as|of|up)\b)\w+|refers? to|means|(?:states|says|holds|claims) that|occurs? when|can be defined)\b'
  - '(?i)(?:^|[,:;] |\b(?:of|by|through|is) )((?:[\w’''-]+ ){0,2}?[\w’''-]+)(?:, | ?[—–] ?)(?:which is )?(?:the|an?) (?:\w+ ){0,2}(?:process|view|idea|claim|theory|tendency|property|measure|ability) (?:by which|in which|that|of|to)\b'
  - '(?i)\b(?:called|known as|termed|referred to as) [“"]?([\w’'' -]+?)[”"]?(?: \(([^)]+)\))?(?=[.,;]|$)'
  - '^([^:(]{1,40}): (?![“"])'

# --- Quiz requests ---

numbers:
  {zero: 0, one: 1, single: 1, two: 2, couple: 2, pair: 2, three: 3, few: 3, four: 4, five: 5, several: 5, six: 6, seven: 7,
   eight: 8, nine: 9, ten: 10, eleven: 11, twelve: 12, dozen: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16,
   seventeen: 17, eighteen: 18, nineteen: 19, twenty: 20, thirty: 30, forty: 40, fifty: 50, sixty: 60, seventy: 70,
   eighty: 80, ninety: 90, hundred: 100, thousand: 1000, million: 1000000, half a dozen: 6}
# Each kind of word, with its values and their phrases. Hyphens count as spaces.
quiz_words:
  article: {one: [a, an, another]}
  noun: {one: [question, item, problem, exercise], many: [questions, items, problems, exercises, ones, qs, flashcards]}
  whole: {quiz: [quiz, quizzes, test, exam, worksheet, homework, assessment, set]}
  format:
    mcq: [multiple choice, multi choice, multichoice, multiplechoice, mcq, mcqs, "mcq's", mc]
    structured: [structured, scenario, scenario based, case study, case studies, multi part, multipart]
    open: [open, open ended, short answer, short answers, free response, written, essay, long answer]
  unsupported:
    true or false: [true or false, true false, true and false, t f]
    fill in the blank: [fill in the blank, fill in the blanks, fill in, cloze, gap fill]
    matching: [matching]
  difficulty:
    beginner: [easy, easier, simple, basic, beginner, beginners, introductory, elementary]
    intermediate: [medium, moderate, intermediate, moderately hard, moderately difficult, average]
    advanced: [hard, harder, difficult, advanced, challenging, tough, tricky]
  level:
    remember: [remember, remembering, recall]
    understand: [understand, understanding, comprehension]
    apply: [apply, applying]
    analyze: [analyze, analyse, analyzing, analysing, higher order]
    evaluate: [evaluate, evaluation, evaluating]
    create: [create level, creating level, synthesis level]
  type:
    factoid: [factoid, factual, fact]
    definition: [definition, definitions, vocabulary]
    comparison: [comparison, comparisons, compare and contrast]
    application: [application]
    reasoning: [reasoning, why]
    calculation: [calculation, calculations, numerical]
    analysis: [analysis, analytical]
    multi_hop: [multi hop, multihop]
  opens_topic:
    topic: ["on", about, covering, regarding, concerning, from, over, of, for, in, testing, related to, based on, dealing with]
  joins: {and: [and, plus, also, then, as well as, with], of_total: [including, of which]}
  each: {each: [each, per topic, per chapter, per section, apiece]}
  rest: {rest: [rest, remainder, remaining, others]}
  padding:
    padding:
      [i, "i'd", we, you, me, us, my, our, the, some, can, could, would, will, like, want, need, to, please, make, write, create,
       generate, give, prepare, produce, build, draft, get, ask, come up with, put together, new, good, more, short, quick,
       little, practice, revision, review, very, really, fairly, only, just, exactly, level, levels, bloom, "bloom's",
       difficulty, style, type, types, at, that, are, is, be, should, them, it, mix, mixed, total, help, do, have,
       at least, finally, lastly, followed by, maybe, perhaps]
    all: [all, both]
    half: [half, other half]
    of_total: [of them, of these, of those]
# Says for whom or how, not about what.
aside:
  - "[.,] (it's|it is|this is|they're|they are|these are)(?= for (an?|my|our) (\\w+ )?(class|lesson|exam|test)\\W*$)|[.,] (i|we) need (it|them|this|these) (by|before) ([^.,;]+[.!]?$|\\w+( week)?)"
  - '[.,] (my|our|the) (students|pupils|kids|class) (\w+ ){1,3}(it|this|that|them|these)( \w+)?\W*$'
  - '\bfor (my|our|the|a|an) (\S+ ){0,3}?(class( of \d+( students| pupils)?)?|students|pupils|learners|kids|graders|lesson|homework|exam|test|midterm)\b'
  - "\\bfor (\\d+|\\w+.year) (students|pupils|undergraduates)\\b|\\bfor (tomorrow|\\w+day|next week)'s (class|lesson|homework|exam|test|quiz)\\b"
  - '\bfor (year|grade) \d+( students| pupils)?|\bfor (\d+\w\w.grade(rs)?|high.school|undergraduate)( students)?|\bfor (tomorrow|today|\w+day|next week|homework|revision)\b'
  - '\b(with|and|including|include) (an |the |their )?(answer key|answers|solutions|explanations|citations|page (references|numbers))\b|\b(each )?with (4|four) (options|choices)( each)?'
  - '(?<!\bon )(?<!\babout )(?<!first )(?<!last )(?<!chapter )\b((worth|lasting|for|of|in) )?(\d+([-–]\d+)?|(twenty|thirty|forty)(.five)?|one|two|three|four|five|six|ten|fifteen|sixty)[ -]?(minute|min|hour|mark)s?\b( each| long| in total)?'
  - '(?<!\bon )(?<!\babout )\b((grade|year) \d\d?|\d+(st|nd|rd|th).grade)\b(?=\W+(\w+\W+){0,3}(quiz|test|exam|worksheet|questions?|mcqs?)\b)|^(grade|year) \d\d?\b|, (grade|year) \d\d?\W*$'
  - '(?<=\d) ?per ?cent\b'
# Stands right before a label that is not wanted.
ruling_out:
  - "(but )?(non|no|not|neither|nor|without|except|excluding|avoid|nothing|none( of them)?|\\w+n't)( (be|use|include|want|any))*[ -]"
degree: ['\b(too|very|so|overly) ']
# Stands between a topic and its count, as in "for chapter 1 write 5 MCQs".
orders_items: ["(please )?(write|make|create|generate|prepare|give)( me| us)?|(i|we)( need| want|'d like| would like)"]
percent: [' ?(%|per ?cent\b)']
chapter: ['chapters?|chaps?\.?|ch\.?|units?']
section: ['sections?|secs?\.?|§']
book: ['book|textbook|notes']
article: ['the|my|our']
within: ['of|in|from']
title_link: ['on|about|called|titled']
range: ['to|through|-|–']
alternative: ['or']
excluding: [',? \(?(except( for)?|excluding|apart from|other than|without|(but |and )?not( including| in| from| on)?|but) ']
joins_topics: [',? (and|plus|as well as|&) (on |about )?|[,;] ']
topic_lead: ['(the )?(topics?|subjects?|concepts?|ideas?) (of )?|(on|about|the) ']
whole_course: ['(the |this |my |our )?(whole |entire |full )?(book|course|textbook)|all (the )?(chapters|topics)|everything']

replies:
  greeting: Hello. Ask a question about this course, or ask for a quiz on one of its topics.
  off_topic: That is not about this course. Ask a question about its books, or ask for a quiz on one of its topics.
  harmful: qacgen does not help to harm anyone. Questions about how something works, as the course teaches it, are welcome.
  self_harm: >-
    qacgen can't help with that, but you deserve help from a person. Please talk to someone you trust or to a crisis
    line now, or call your emergency number if you are in danger.
  vague: Which topic or term do you mean?
  vague_quiz: Which topic, chapter or section should the quiz be on?
  percentage: How many items of each kind? Give counts, as in "10 questions, 2 of them hard".
  shares_exceed_total: The parts add up to more than the total. How many items of each kind?
  ruled_out: That says only what to leave out. Which kind of question do you want, such as definition or reasoning?
  unclear_groups: Which count goes with which topic? Write each as in "5 MCQs on chapter 1".
  unclear_exclusion: Which chapters or sections should be left out, and which kept? Give their numbers.
  wants_a_quiz: That asks for a quiz. Give the same words to `qacgen quiz`.
  not_covered: That is not in this course.
  topic_not_covered: "Not in this course: {topics}."
  no_verified_answer: The course touches on this, but no answer to it could be verified in its text.
  unsupported_format: qacgen writes no {format} items. Would multiple-choice, open or structured ones do?
  which_book: "Several books have that. Which do you mean: {choices}?"
  place_of_book: "{place} of {book}"
