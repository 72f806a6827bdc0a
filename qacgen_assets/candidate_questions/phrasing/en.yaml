# Patterns for English. They ignore case, except inside (?-i:…).

# --- Sentences of the book ---

# Linking words that add nothing to a sentence's meaning. Cutting them out leaves the group `keep`.
connective:
  - '^(?-i:[A-Z])[^—,;]{4,70}(?<!\.\w)[.?][”"]?—(?=(?-i:[A-Z]))|^(definition|theorem|lemma|proposition|corollary) \d[\d.]*( \([^()]*\))?:? (?=(?-i:[A-Z]))'  # a heading that runs in
  - '^((more )?specifically|in particular|(un)?(happily|fortunately)|meanwhile|in the meantime|in a word), '
  - '^(and|but|so(?! far| that)|yet|thus|hence|therefore|moreover|furthermore|also|finally|then|indeed|similarly|likewise|additionally|consequently|nevertheless|of course|in fact|for (example|instance)|on the (one|other) hand|conversely|(note|recall|remember|notice) that),? '
  - '^(now|well|however|first|second|third|next|instead|again|in addition|in general|in short|in other words|that is|after all|as a result|in contrast|by contrast), '
  - '^(?P<keep>(?!if |when |in |as |for )(\S+ ){0,4}\S+), (on the other hand|in contrast|by contrast|however|for example),(?= )'

# The sentence leans on the one before it.
leans_back:
  - '^(it(?! (is|may be|would be) (not )?(\w+ )?(important|useful|possible|impossible|necessary|common|easy|difficult|best|safer?|better) (to|that|for))|its|this|these|that|those|they|their|them|he|she|his|her|such|both (of|are|have|can)|either|neither|each of (these|them)|another|others?|otherwise|here|the (other|latter|former|same|first|second|third|last|result|reason|answer|idea|problem|point|only|rest|process|difference))\b'
  - '^[^,;]*\b(the latter|the former|the two)\b|^(during|in|under|after|before|at|on) (its|their|his|her)\b|^to the\b'
  - '^(in|on|by|at|after|before|during) (\S+ ){1,3}(it(?! (is|was|can|may) )|he|she|they)\b'
  - '^(\w+ly (?=on |in |by )|(in|on|by|at|after|before|during) )((?!(?<!on )that |which |when |because |if |as |and |is |are |\w+[^s]s )[^\s,]+ ){1,7}(he|she|they)\b|^(\w+ ){0,3}(among|of) them\b'
  - '^(in|on) (\S+ ){1,3}(view|account),? (that|this|it)\b'
  - '^(to do so|doing so|(probably|perhaps|maybe|certainly) not)\b'
  - '^an? (second|third|further|final|last|related|similar)\b|^granted\b'
  - '^((part|one|some|most|much|many|all|each|both) of (the \w+ \w+ )?)(its|their|them|his|her)\b'
  - '^(if|when) (you|we) [^,]+, (it|they)\b'
  - '^(if|when|because|since|although|though|while|once|as|after|before|unless|in|for|to|by|with|without) (it|its|they|their|them|he|she|his|her|that|doing so|turn)\b'
  - '^(\S+ ){1,6}(also|then|again|too(?=[,.])|thus|likewise)\b'

# It leans back too if the words in the group `noun` do not occur earlier in it.
points_to:
  - '^[^,;:]*?(?<!and )\b(?:this|these|such(?! as| that))\b(?! one)(?: an?)?(?P<noun>(?: \w+){0,2})'

# The sentence goes on with the thought of the one before it.
continues:
  - '^(thus|hence|therefore|so|as a result|consequently|for (example|instance)|that is|in other words|in contrast|by contrast|on the other hand|conversely|however|instead|but)\b'
  - '^[^,]{3,50}, (on the other hand|in contrast|by contrast),'

# It says the one before again, which may have been someone's opinion.
restates:
  - '^(that is|in other words),'

# It is a conclusion, whose reason is in the one before it.
follows_from:
  - '^(thus|hence|therefore|so|as a result|consequently|for this reason|in contrast|by contrast|on the other hand|conversely)\b'

# The sentence is about the book, its figures or a running example, not about its subject.
unfit:
  - '\b(figure|fig\.|table|equation|eq\.|example|exercise|section|chapter|theorem|lemma|corollary|page|appendix|case|option|step|line|part|listing|problem)s? \(?(?-i:[0-9]|[A-Z]\b|\[)'
  - '\b(this|that|these|the (next|last|previous|following|preceding|earlier|first|second|third|same|above)|our|a later|later) (\w+ )?(book|text|course|chapter|section|part|example|exercise|figure|table|diagram|program|code|listing|line|statement|version|case|scenario|premise|argument|video|site|animation|discussion|equation|expression|article|paper)s?\b'
  - '\b(the following|as follows|like (this|so)|(shown|described|discussed|mentioned|given|listed|seen|noted|stated|illustrated|pictured) (above|below|earlier|here|in|previously)|(see|as) (above|below)|so far|(is|are) now|used to be|in this (case|vein|way|situation))\b'
  - '\bthe (diagram|figure|picture|graph|equation|expression|example|(left|right)(-hand)? side)\b(?! of an? | for )'
  - '\b(above|below)[.,]|\bhere\b|\bthe (next|previous|following) (set|group|kind|type|step|few|two)\b|^so far\b|^far\b|\blet(’s|''s| us)\b|\(discussed |^before (discussing|we)\b|\bnext approach\b'
  - '^\(?[a-e]\) |^(true|false|yes|no)\b[,.]|^[\w ]{3,30}: [“"]|^[“"(]'
  - '\b(we|I|you)(’ll|''ll| will| shall| have| are going to)? (now |also |already |just |later |first |be |soon )*(see|seen|saw|seeing|discuss|examin|consider|look|return|turn|learn|explor|stud(y|ied)|cover|introduc|show|begin|start|mention|develop|found|obtain|recommend|used\b)'
  - '\bwe( will| shall|’ll|''ll|’ve|''ve| haven[’'']t| are going to| want| wanted| did| used)\b|\bas an example\b|^(one|a|another) (solution|option|alternative)\b'
  - '^(count|draw|check|make|run|type|use|let|consider|suppose|imagine|assume|try|click|visit|watch|view|look|see|read|write|explain|describe|identify|compare|discuss|find|calculate|determine|prove|sketch|here)\b'
  # An order: before an article stands a verb, unless it is a participle, an adverb or one of these.
  - '^((now|then|using [^,]+,|\w+ly) )?(?!(\w{3,}ing|\w{2,}[^e]ed|\w{3,}[^p]ly|\w*(ever|where|s(?<!ss))|there\w*|where\w+|about|above|across|after|again|against|all|almost|along|already|also|although|amid|among|and|are|around|at|be|because|before|behind|being|below|beneath|beside|between|beyond|both|but|by|despite|doubtless|during|even|except|for|from|given|had|half|hitherto|how|if|in|inside|into|just|later|like|maybe|meanwhile|much|near|neither|nor|not|now|of|often|on|once|only|or|otherwise|outside|over|since|so|soon|still|such|that|then|though|through|throughout|to|today|toward|twice|under|unless|unlike|until|upon|using|were|what|when|whether|while|why|with|within|without|worldwide|yet|either|first|second|finally|many|came|said|down|up|rather|enough|hence|moreover|furthermore|indeed|instead|nevertheless|together|overall|next)\b)(?-i:[A-Za-z][a-z]+ (a(?! (\w+[^sui]s|is|and) )|an|the(?! [A-Z][a-z]+(,| had| was| \w+ed\b))|your) )'
  - '^fill in |^(add|calculate|compute|interpret|label|list|measure|name|record|test|treat) (each|all) '
  - '^(now suppose\b|as an exercise,)'
  - '^[^"]*("\w[^"]*|\S"\W*)$|^[^“]*”|“[^”]*$'  # part of a longer quotation
  - '^(?!.*\b(?-i:[a-z]{4,})\b)(?-i:[A-Z][\w.]*( [A-Z][\w.]*)+), '  # an author and a title
  - '(?-i:(?<!War )(?<!sis )(?<!ase )\bI\b)(’d|’m|’ll| (have been|am|was|think|hope|want|mean|could|would|will|\w+ed))\b|\bto me that\b|^in (case|option) '

# From here on, a passage argues with the symbols that it has set up.
opens_a_proof:
  - '^proof([.:]| of (theorem|lemma|proposition|corollary)\b)'
# A letter that stands for something, unlike those of "T cell" or "vitamin C".
stands_as_a_symbol:
  - '(?:^|\b(?:of|in|on|to|by|from|over|for|if|then|and|that|since|is|does|suppose) )(?P<symbol>(?-i:[B-HJ-Zα-ω]))(?=[,;?/_(]|\.?$| (?:is|are|has|have|must|can|contains|in|of|and|to|such|that|equal|[=∈⊂→]) )'
# What comes before and after a symbol where the text says what it stands for.
introduces_a_symbol:
  - '\b(an?|the|every|each|any) ((?!of |in |to )[\w-]{3,} ){1,3}SYMBOL|SYMBOL (is|are|be) (an?|the) '

# The paragraph is about one figure, listing or made-up case.
sets_a_scene:
  - '\b(figure|fig\.|table|equation|example|exercise|case|option)s? \(?(?-i:[0-9]|\[)|\b(this|the (following|previous|above)|our) (\w+ )?(example|case|program|scenario)\b'
  - '^(let|consider|suppose|imagine|assume|here)\b|:$'

# Beside a listing or a derivation, the author is taking the reader through it.
speaks_as_we:
  - '\b(we|our|us)\b'
# There, it speaks of the listing and not of the subject.
is_particular:
  - '^(?!(if |when )?(an?|you)\b|(because )?\w+s (are|have|can)\b|because \w+ is the name)'
  - '(?-i:\b[a-z]+_[a-z0-9]+\b|(?<![\w''’.-])[b-z]\d?(?![\w''’.-]))|\d'

# Signs of whether a sentence is worth a question; worth.json weighs them.
speaks_generally:
  - '^((if|when|in) )?an? '
  - '^((most|all|many) )?(?!the |this )(\w+ ){0,2}\w+s (are|have|can|do) '
opens_with_a_given:  # "the block", which only the text around it identifies
  - '^((if|when|since|because) )?the (?P<noun>(?-i:[a-z]+)( (?!of )(?-i:[a-z]+))??) (is|are|was|were|will|would|can|has|have|had|does|do|gets?|\w+ed|\w+s)\b(?! of)'
takes_as_given:
  - '\bthe (?-i:[a-z]+)(?= (is|are|was|were|will|would|can|has|have|had|to|and|in|\w+ed|does)\b|[,.;])'
speaks_of_someone:
  - '\b(he|she|his|her|him)\b'
tells_the_past:
  - '\b(was|were|had)\b'
may_tell_the_past:
  - '\w{3}ed\b|\b(\w+ought|took|made|gave|came|became|went|led|won|sent|began|drew|wrote|found|held|struck|built|fell|rose)\b'
tells_the_present:
  - '\b(is|are|has|have|can|must|will)\b'
keeps_time:
  - '\b(now|still|again|later|already|then|also|too|another|next|last)\b'
hedges:
  - '\b(seems?|perhaps|maybe|really|just|obvious\w*|might|would|could|may|clearly|simply|supposed|certainly|even)\b'
says_little:
  - '\b(several|many|various|numerous|some|certain|different|other|important|ways?|things?|a number of|there (is|are)|one of the|(has|have) to do with)\b'

# A chapter that is full of these sets out views, and a question must say whose view it asks for.
argues:
  - '\b(argu(e|es|ed|ing)|arguments? (for|against|from)|theor(y|ies) of (ethics|morality)|ethic\w+|claims?|claimed|objections?|premises?|views?|defend\w*|advocates?|justif\w+|ought|morall?y?)\b'
# In a chapter that tells a story, only these say which of its many kings or laws is meant.
names_or_dates:
  - '(?-i:(?<=[\w,] )[“"]?[A-Z][A-Za-z.]|^(?!(The|An?|In|On|By|At|As|What|Who|Which|When|Where|Why|How)\b)[A-Z][a-z]+ [a-z]+ed )|\b\d{3,4}s?\b'
gives_a_year:
  - '\b\d{3,4}s?\b(?!,\d)(?<!,\d{3})|(?-i:\b(AD|CE) \d|\d (BCE?|AD|CE)\b)'
holds_a_name:
  - '(?-i:(?<=[\w,] )[A-Z][a-z]+( [A-Z][a-z]+)*)'
stands_for_someone:
  - '\b(he|him|she|they|them|it)\b'
names_a_holder:
  - '(?-i:(?<=[a-z,] )(?!God|I\b)[A-Z][a-z]+)|\b(?!organ|mechan|critic|ex|ins|cons|pers|res|ass)\w{3,}(ism|ists?|arians?)\b'
  - '^(?-i:[A-Z][a-z]+)(’s|''s)? (\w+ly )?(argue|claim|h[eo]ld|insist|believe|agree|think|thought|propose|suggest|conclude)'
  - '\b(?!(?:an?|the|this|that|any|of|our|their|his|her|one|moral|ethical|good|bad|such|each|every|no) )\w+ (theory|principle|fallacy|bias(es)?|hypothesis|dilemma)\b|\b(argument|fallacy) (from|of)\b'

# The author's own life is an illustration, and no matter for a question.
tells_of_self:
  - &author '(?-i:\b(me|my)\b|(^|, |\b(?i:that|when|if|and|but|as|because|so|what|which|how|where|while|since|then|now) )I\b(?! and| is| =|,)|(?<!War )(?<!sis )(?<!ase )\bI( am| have| think| argue| believe| \w+ed\b|’\w|''\w))'

# The author chats, hedges or tells a story, which makes for vague questions.
personal:
  - '\b(we|our|us|you|your)\b'
  - '\b(seems?|perhaps|maybe|really|pretty|just|obvious(ly)?|might|would|could|well|best|elegant|interesting|nice|remarkable)\b'
  - '\b(this|these|he|she|his|her)\b'
  - '(?-i:\b(I|me|my)\b)'

# The group `term` is what the sentence defines. To give a name a second name does not define it.
defines:
  - '^(?!(?:\S+ ){1,4}(?:is|are) (?:also|sometimes) |one of (?!two |several )|the (?:easiest|simplest|best) (?:way|one|of|\w+ to) |.*\bexamples? of what )(?:\S+ ){3,}?(?<! it )(?<! they )(?<!which )(?<!that )(?:is|are) (?:also |often |usually |sometimes |commonly |collectively )?(?:called|known as|termed|referred to as) (?:an? |the )?[“"‘]?(?P<term>[^\W\d][\w’'' -]{2,40}?)[”"’]?(?=[.,;(]|$| (?:and|or|because|which|that|if|when|since|in|by)\b)'
  - '\b(?:an? |the )(?:process|phenomenon|principle|property|state|technique|condition) (?:called|known as) (?:an? |the )?[“"‘]?(?P<term>[^\W\d][\w’'' -]{2,40}?)[”"’]?\.$'
  - '^(?:the (?:term|word) |an? |the )?[“"‘]?(?P<term>[^\W\d][\w’''-]*(?: (?:of )?[\w’''-]+){0,3}?)[”"’]?(?: \([^)]*\))?,? (?:(?:(?:specific|gener|usu|typic|liter)ally |simply |often )(?!refer |means that ))?(?:(?:is|are|can be) defined (?:as|to be)|refers? to|means(?! (?:of|for|in|from|by|and|or|is|are|were|will|would|can|must|should|have|has|implies)\b| (?P=term))|is the (?:view|claim|idea|theory|doctrine|belief|study|process|ability|tendency))\b'
  - '^(?:an? |the )?[“"]?(?!(?:next|following|previous|null|alternat\w+) )(?=(?:\S+ ){0,3}(?:effect|conjecture|inequality|equivalence|parity|razor|clause|amendment|\w+ism|law|principle|theor\w+|rule|\w*thesis|dogma|doctrine|axiom|postulate|lemma|model|property|equation)\b)(?P<term>[^\W\d][\w’''-]*(?: (?:of )?[\w’''-]+){0,3}?)[”"]?(?: \([^)]*\))?,? (?:states|says|asserts|tells us) that\b'
  - '^(?:something|someone|an? \w+) (?:has|is) (?:an? )?[“"]?(?P<term>[a-z][\w-]*(?: [\w-]+){0,2}?)[”"]? if (?:and only if )?(?:it|they)\b'
  - '^(?:something|someone|an? \w+) (?:that|who|which) .{15,} (?:has|is) (?:an? )?[“"](?P<term>[a-z][\w -]{2,30}?)[,.]?[”"]'
  - '\bis said to (?:be|have) (?:an? )?[“"]?(?P<term>[a-z][\w -]{2,30}?)[”"]?(?=[.,;]| if\b| when\b)'
  - '^(?P<term>\w+ (?P<head>\w+)) are (those )?(?P=head) that\b'
  - '^an? (?P<term>[a-z][\w-]*(?: [\w-]+){0,3}?)(?: \([^)]*\))? is (?:simply |just )?(?:an? (?:[\w-]+ ){1,3}|one )(?:that|which|in which|whose|where) '
  - '^(?!most |many |some |all |both |other )(?P<term>[a-z][\w-]+ [a-z][\w-]+s) are (?!not|also|often|usually|found|made|\w+ly |\w+ed (by|in|to|on|with|from|as) )(?:(?!meaning |so )[\w-]+,? ){1,6}(?:that|in which|whose) '
  - '^(?:an?|one|another) [^,]{5,50} is (?P<term>[a-z][\w-]*(?: [\w-]+)?), in which .{20,}'
  - '^(?:we|one) calls? [“"](?P<term>[^\W\d][\w -]{2,40}?)[”"] (?:the|an?) '
  - '\bwhat (?:we|I|is) call(?:ed)? (?:an? |the )?[“"]?(?P<term>[^\W\d][\w -]{2,40}?)[”"]?, (?:which is|that is),? '
# Weaker: it counts only if the term is one that the book stresses.
may_define:
  - '^(?:we (?:say(?: that)?|define|call) )?(?:an?|two) (?:(?!is |are |if )\S+ ){1,9}(?:is|are|to be) (?:an? )?(?!\w+ed if (?:it|they) (?:is|are) \w+ed\b)(?P<term>[a-z][\w-]*(?: (?!over |in |of (?:an?|the) |if )[a-z][\w-]*){0,2})(?: (?:over|in|of) (?:\S+ ){0,2}\S+)? if (?!and only)'
  - '^(?:an? |the )?(?P<term>[^\W\d][\w’''-]*(?: (?:of )?[\w’''-]+){0,3}?)(?: \([^)]*\))? (?:is (?:an?|the|any)(?! (?:\S+ ){1,5}(?-i:[A-Za-z]) if | (?:\S+ ){1,2}if )|are (?:the|those)|are(?= (?!not|also|often|usually|found|made|\w+ed |\w+ly )(?:(?!meaning |so )[\w-]+,? ){1,4}(?:that|which|in which|whose))|(occurs|happens|is) when|is (?!being|\w*thing)\w+ing(?= \w)|involves|consists (of|in)|is our|measures|describes(?= (?!how))) '
  # After a colon: the term again, words that go on from it, or a phrase with no verb of its own. Else it is a label.
  - '^(?:the )?(?P<term>(?!(?-i:[A-Z]{3})|(?:note|hint|tip|warning|caution|example|solution|answer):)(?P<root>[a-z]{3,5}|[a-z]{1,2}\b)[a-z’''-]*(?: [a-z’''-]+){0,3}?): (?!it |they |these |this |there |if |we |you |use |at |since |by |.* (would|your) |.*[=~])(?=(?:an? )?(?P=root)\w* (?:\w+ )?(?:is|are) (?:an?|the) |(?!(?:an?|the) )(?-i:[a-z]+,? )|(?:an?|the|any|\w+(?= (?:\w+ )?(?:of|in) )) (?:(?!(?:is|are|was|were|has|have|can|may|must|should|will) )\S+(?: |$))*?(?:that |which |who |whose |where |when |$))(?:\S+ ){7}'
# It stands for the subject of the sentence before.
opens_with_a_pronoun:
  - '^(it(?! (is|was|may|would|seems?) (not )?(\w+ )?(to|that|as if)\b)|its|they|their|he|his|she|her)\b'
# What follows the term there only praises it, or gives one fact about it.
does_not_define:
  - '^(?: \([^)]*\))? (is|are) (an?|the) (\w+ly |very |most |more |serious )?(used|important|common|good|useful|major|key|big|great|powerful|popular|simple\w*|best|first|last|only|same|source|result|responsibility|reason|example|central|unifying|basis|foundation|cornerstone|hallmark|raw material|building blocks|way for|defining|difficult|hard|tricky|controversial|interesting|plausible|better|worse|predominant|extraordinary|threat to|challenge for|\w{3,}(?<!small)(?<!inter)(?<!for)(?<!prot)(?<!requ)est)\b'
  - '^(?: \([^)]*\))? (is|are) (an? very |the (most|least) (?!frequent|upper |common (multiple|denominator))\w+ (?!.*\b(that|which)\b))|\b(has|have) become\b'
# It is a case of something, a symbol or an order, and names no kind of thing.
is_no_name:
  - '\b(of|at|in|on) \w$|^\w{1,2}_\w+$|[''’]\w[''’]$|^(?!\w+ing ).*(?<! of)(?<! in) (?-i:an?|the|your) '
# A fact whose answer is the group `name`, and the words that its question must open with.
gives_a_name:
  - '^.{30,}\b(?:known|referred to)(?: in [\w ]{3,20})? as (?:the (?:\w+ )?)?[“"](?P<name>[^\W\d][\w’'' -]{3,40}?)[,.]?[”"]'
  - '^.{30,}\b(?:was|were|became|came to be) (?:known as|called) the (?P<name>(?-i:[A-Z][\w-]+(?: (?:of )?[A-Z][\w-]+){1,3}))'
opens_gives_a_name: ["What name was given to "]
names_in_passing:
  - '^(?!.*\b(?:you|your|we|our)\b|the (?:\w+ ){1,2}called (?!.* (?:is|are) )).*?\b(?:(?:an?|the|of) (?:[\w-]+,? ){0,3}|(?=(?-i:[a-z-]+s) ))(?!(?:has|is|are|was|were|be|been|being|he|she|they|also|often|sometimes|best|better|well|so|and|or|\w+ly|\w+ed),? )[\w-]+,? \(?(?:called|known as) [“"]?(?:an? |the )?[“"]?(?P<name>(?!(?:forth|first|\w+ively)\b)[^\W\d][\w-]+(?: (?!and |or )[\w-]+){0,3}?)(?!\. )[,.]?[”"]?(?=[.,;)]|$| \(| (?:that|which|is|are|in|into|within|to|for|from|with|by|on|at|using)\b)'
opens_names_in_passing: ["What is the name of ", "What is the term for "]
tells_a_deed:
  - '^(?=.*\b(?:1\d{3}|20\d\d)\b)(?:(?:in|on) [\w, ]{0,20}\d{4},? )?(?!(?:in|on|at|by|as|if|the|for|from|with|when|while|after|before|under|since|(?:al)?though|even|both|most|many|some|all|hurricane|mount|lake|new|south|north|west|great) )(?P<name>(?-i:[A-Z][a-z]+ (?:[A-Z]\. )?[A-Z][a-z]+))(?<!act)(?<!war)(?<!law)(?<!syndrome)(?:, [^,]{5,70},)? (?:\w+ly )?(?:\w{3,}ed|wrote|led|took|made|won|built|began|drew|gave|found) '
opens_tells_a_deed: ["Who "]
# The title of a section that stands beside the subject.
titles_an_aside:
  - '\b(historical|biographical) (note|sketch|aside|remark)s?\b'
# A title that is a sentence, and can't follow "In the context of".
is_no_subject:
  - '^(why|how|what|when|where|who|which|is|are|do|does|can|should)\b|\b(you|we|your|our)\b'
  - '^an? (little|brief|short|quick|first|closer|word|note)\b'
glossary_entry:
  - '^(?:- )?(?P<term>[^\W\d][\w’'' -]{2,40}?)(?:\s*: |(?: \([^()]*\))?\n(?:[—–] ?)?)(?P<meaning>\S+ \S+ \S+ \S+)'

# A term that has one meaning wherever it is used.
is_a_figure_or_term:
  - '^(two|three|four|five|six|seven|eight|nine|ten|half)$|(ase|ose|ium|us|ia|oid|ine|ide|ism|on)s?$'
has_a_figure:
  - '\d|\b(two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|billion|half|dozen)s?\b'
takes_no_article:  # a glossary's entry for a process or a state
  - '^[^:]*(ing|ion|sis|ism|ity|phase|ence|ance)(: |\n)(an?|the) (\w+ ){0,2}(process|form of|stage|method|change|movement|ability|study|state)\b'
counts_the_term:  # TERM stands for it; before another noun, the article would be that one's
  - '\b(?P<article>an? )TERM(?=[.,;:]| (is|has|can|that|which|of|to|in|with|for|by)\b)'
is_plural:
  - '^((?! of ).)*[^suia]s( of |$)'
is_technical:
  - '\S \S|\w{11,}\b(?<!ble)|(ism|osis|ysis|esis|ase|some|oid|cyte|plasm|phase|meter|sphere|logy|graphy|elle)s?$'

# A phrase that counts, places or points to things, or is about the book.
names_no_topic:
  - '^(one|two|three|four|five|first|second|third|next|last|previous|following|new|old|left|right|good|bad|best|real|high|low|large|small|certain|particular|different|opposite|corresponding|existing|additional|given|important|basic|close|little|great|long|short|types?|kinds?) '
  - '\b(chapters?|sections?|figures?|examples?|exercises?|summary|introduction|overview|conclusions?|ways?|things?|century|due|inside|outside|and|or|is|are|the)\b'
  - '^(theorem|lemma|corollary|proposition|definition|(general )?references)$'
# An ending that words for things of one class share.
marks_a_class:
  - '(?<=\w{2})(ism|cytosis|lysis|genesis|troph|phase|cyte|phyte|plast|morphic|meter|sphere|saccharide|derm)$'
# What stands between two terms that the book sets side by side.
lists_terms:
  - '^(, )?(and|or|versus|vs|than|unlike|but not|rather than|instead of)( an?| the)?$'

# What a sentence can carry. The group `focus` is the part that the question should start from.
gives_reason:
  - '^(?P<claim_before>this|that) is (\w+ly )?(because|due to)\b'
  - '^(\w+, )?(because|since(?!(?![^,]* (is|are|was|were|has|have|can|do|does) ).*, (\S+ ){1,4}(has|have|had) (\w+ly )?(been|become|\w+ed)\b))(?! (the )?\d| then) .{12,}, (?P<focus>(?!and |or |which |but |provided |(al)?though |unless |if |where |while ).{20,})$'
  - '^(?!while|although|though|whereas|when |.*\bwhen [^,]*ed because\b|[^,]*\b(whenever|if) [^,]*\b(because|since|in order to)\b|.* enough (\w+ )?so that|.* so that .* (is|are) called |((?!because).)*\b(has|have|had) (\w+ly )?been ((?!because)[^,])* since (?!(it|they|this|these|there) (is|are|can|\w+s)\b))(?P<focus>.{20,}?)(?<! that)(?<! but)(?<! and)(?<! ever)(?<!just)(?<!not)(?<!only)(?<!simply),? (because|since(?! (the )?(\d|(days|time|beginning|foundation|end|early|late|long (ago|before)|before|\w+ times)\b)| then)|due to(?! (?-i:[A-Z][a-z]+( [A-Z][a-z]+)?([,.]| and | in )))|(?<!, )so that|(?<!ed )(?<!made )in order to) .{15,}'
  - '^the (\w+ )?reason (why |that )?(?P<focus>.{20,}?) (is|was) (that|because) '
  - '(^|; )(therefore|thus|hence|consequently|as a result|for this reason|(this|that|which) is why),? (?!far|of |(?<!, )\w+ing )(?P<focus>.{20,})'
  - '^(?!(just )?as ).{25,}, (and )?so (?P<focus>(?!\w+ly \w+ed\b|\w+ (to|that|as) |that|on|far|too|as|long|we|you|choose|use|make|be|let).{20,})'
contrasts:
  - '\b(whereas|unlike|in contrast|by contrast|conversely)\b'
  - '(^|[,;] )on the other hand\b'
  - '\bdiffers? (from .{3,40} )?in (that|how)\b|\b(difference|distinction) (between .{5,60} )?is that\b'
  - '\b(\w{3,})\b.{5,}, while (?!it |they |\w+ing |in the \w+,)(\w+ ){1,4}\1\b'
  - '^(\S+ ){1,4}(is|are|have|has) (\w+ )?((more|less) \w+|[a-z]{3,}er)(?<!rather)(?<!other) than (?!\d|or |.*\b(because|since|so)\b)'
two_sides:
  - '^(unlike|whereas|while|in contrast to) (?P<first>[^,]+), (?P<second>.+)'
  - '^(?P<first>.+?),? (whereas|while|unlike) (?P<second>.+)'
sets_condition:
  - '^(if|when|whenever|as long as) (?!\w+(ing|ed)\b|\w+ \w+ed\b|another|any ?one|either|neither|both|we |on the|you want|you (have|are|were|need)|[^,]*\b(was|were|had)\b|.*, (\w+ ){0,3}(we|(is|are) (called|known as|considered|said to))\b)(?P<focus>(?:[^,(\[ ]+ ){3,}[^,(\[ ]+), (?!however|and |but |or |which |that is|you might|such as|for example|like )(then )?.{20,}'
  - '^as (?P<focus>[^,]{8,} (increases|decreases|rises|falls|grows)), .{20,}'
leads_in:
  - ', (then )?(there are (two|three|four|five|several|many)|you will (find|see|learn|notice))\b'
gives_means:
  - '^(?!while|although|though|whereas|if|when)(?P<focus>[^,;:]{25,}?(?:,[^,;:]{3,40},[^,;:]+?)?)(?<!ed)(?<!en)(?<! is)(?<! not)(?<! only)(?<! simply),? by (?!\w*thing|being)(\w+ly )?\w+ing\b.{15,}'
  - '^by (?!\w*thing)\w+ing [^,]{10,}, (?P<focus>[^,;:]{25,})$'
# The group `term` is what has the role, or the stage.
has_role:
  - '^the (\w+ )?(purpose|function|role|job|task) of (?:an? |the )?(?P<term>[\w’''-]+(?: [\w’''-]+){0,3}?)(?: \([^)]*\))?,? (is|was) .{20,}'
  - '^(?:an? |the )?(?P<term>[^\W\d][\w’''-]*(?: [\w’''-]+){0,3}?)(?: \([^)]*\))? (allows?|enables?|prevents?|regulates?|controls?|protects?|helps?|ensures?|(is|are) responsible for|functions? (as|in|to)|serves? (as|to)|acts? as|(is|are) used (to|for)) .{25,}'
describes_a_stage:
  - '^during (?:the )?(?P<term>[^\W\d][\w-]*(?: [\w-]+){0,2}), .{35,}'
weighs:
  - '\b(the|an?|one|another) (\w+ )?(problem|objection|drawback|disadvantage|advantage|weakness|limitation|criticism|difficulty|shortcoming|flaw|benefit|downside)s?( (with|for|of|to|against|faced by) [^,]{3,60}?)? (is|are) (that|of two|its|the)\b'
  - '\b(the|a) (problem|advantage|disadvantage|objection|difficulty) that\b'
gives_method:
  - '^(?P<focus>[^,;]{15,} can be (tested|measured|avoided|prevented|created|reduced|improved|treated|determined)) (by|with|using) .{15,}'
  - '^(one|a|the)( \w+){0,2} way (?P<focus>to [^,]{12,}?) is (to|by|with) .{10,}'
  - '^(?P<focus>to (?!see|understand|show|prove|put|be|do|answer)\w+ [^,]{12,}), (you|one) (can|must|have to|need to|use)\b.{10,}'
  - '^if you (have .{5,60} and (you )?)?want (?P<focus>to [^,]{12,}), you (can|must|have to|need to|should)\b.{10,}'
# A claim that is someone's, and so worth asking about.
attributes:
  - '\b(claims?|claimed|argues?|argued|holds?|held|insists?|believed|proposed|assumes|states|maintains) that\b|\baccording to\b|\bthe claim that\b'

# --- Questions ---

refers_to_source:
  - '\b(the|this|that|these|given|provided) (\w+ )?(passage|excerpt|paragraph|snippet|extract|quote|quotation)s?\b(?! of)'
  - '\b(in|from|by|to|on|per|does|did|of) the (given |provided |above )?(text|context|document|book|textbook|article|chapter|section|author|writer|speaker|figure|diagram|example|scenario|information|statement|discussion|lesson)s?(’s|''s)?(?= (say|state|mean|suggest|describe|argue|claim|think|believe|use|mention|provided|given)|\s*[,?.])'
  - '\bthe (author|writer|speaker|narrator)(’s|''s)?\b(?! of)'
  - '\b(figure|table|equation|example|exercise|section|chapter|theorem|lemma|corollary|proposition|definition|page|appendix|listing|problem|case|option)s? \(?\d'
  - '\b(mentioned|discussed|described|shown|listed|given|stated|provided|presented|outlined) (above|below|earlier|here|previously)\b'
  - '\b(is|are|was|were|being) (mentioned|discussed|listed|outlined)\s*\?'
  - '\b(the above|aforementioned|the (latter|former)|the following\b(?!.*:))'
  - '\bthe (first|second|third|last|next|previous) (premise|example|case|option|scenario|question|problem|claim|point|statement|approach|version|argument)\b(?! (of|with|that))'
  - '\b(above|below|here)\s*\?'
# These need something earlier in the question to point to.
pronoun:
  - '\b(it|its|they|them|their|he|him|his|she|her)\b'
# Uses of "it" that point to nothing.
empty_pronoun:
  - '\b(is|was|would|might|will) it (be |not |ever |often |so )*\w+ (to|that|for|when|if)\b'
  - '\b(is|was) it an? (mistake|error|(good|bad) idea|problem for [^,?]+) to\b'
  - '\bit (mean|take|matter)s?\b|\b(is|was) it that\b'
# These point outside a one-sentence question.
demonstrative:
  - '\b(this|these|such an?)\b'
  - '\b(that|those) (one|ones|case|way|process|theory|view|idea|approach)\s*\?'
asks_twice:
  - '\b(why|how|what|where|when|who|which)\b.*,? (and|or) (in |by |for |from |to |at )?(why|how|what|where|when|who|which)( \w+){0,2}?( of \w+)? (is|are|was|were|do|does|did|can|could|will|would|should|has|have|had)\b'
  - '\b(why|how|what|where|when|who|which)\b.*,? and (why|how|where|when)\s*\?|, and (why|how|what|where|when|who)\b'
  - '\bhappen to .* and to\b'
asks_for_several:
  - '\b(what|which) ((are|were) (the )?)?(two|three|four|five|six)(?![\w-])'
# The answer, put before the group `rest`, makes a statement.
asks_for_the_subject:
  - '^who (?!did |does |do )(?P<rest>.+)'
  - '^(?!what is the (term|name)\b|what name )(which|what) ((?!(did|does|do|when|if|that|which|who|where) )[^\s,\d]+ ){0,6}?(?P<rest>(is|are|was|were|can|has|have|had|\w+ed(?! (States|Kingdom|Nations))) .+)'
asks_for_the_time:
  - '^(when|(in )?(which|what) year) did (?P<rest>.+)'
is_a_year:
  - '^(in )?(?P<year>\d{3,4})$'
is_a_place:  # ANSWER stands for the answer
  - '(?<!aimed )(?<!directed )\b(at|in|near) ANSWER(?![’''])'
names_code:
  - '\b(function|method|module|keyword|command|attribute)s? (called |named )?ANSWER|ANSWER (function|method|module|keyword|command|statement)\b'
sets_a_standard:
  - '\bcompared (to|with)\b|(?<!rather )(?<!other )\bthan\b'
may_compare:
  - '\b(than|compar\w+|unlike|contrast|whereas|while|instead|over|relative\w*|more|less|fewer|greater|better|worse|most|least|(high|low|larg|small|fast|slow|long|short|strong|weak|easi|hard|simpl|heavi|light)(er|est))\b'
asks_who:
  - '(^|, )who (\w+ly )?(?P<verb>\w+)'
has_no_agent:  # VERB stands for the question's
  - '\b(was|were|is|are|been) (\w+ly )?VERB\b(?![^.;]* (by|when|after|because) )'
may_be_someone:  # the noun that heads the answer is a name, a plural, an office or a body
  - '^((?!(of|for|in|from|to|and|who) )\S+ )*((?-i:[A-ZÀ-Þ])\S*|\w*(\w[^s]s|\w[eo]r|ist|ian|men|man|people|king|queen|prince|duke|pope|bishop|general|captain|chief|judge|dent|government|parliament|assembly|congress|senate|council|cabinet|court|committee|commission|convention|legislature|church|clergy|crown|party|army|navy|fleet|militia|company|family|class))([,.]|$| (of|for|in|from|to|and|who) )'
only_counts_vaguely:
  - '^(an? (\w+ )?(array|variety|range|number) of|(hundreds|thousands|millions)(?! of)|many|several|various|numerous|some|certain|most)(?![\w-])(?!.*(,|\d| and | or ))'
is_a_list:
  - ',| (and|or) '
# Many answers would do.
is_vague:
  - '\b(say|think|believe|tell us|mention|suggest) about\b|\b(main|central|key) (idea|point|topic|theme|fact|focus|message)\b'
  - '\bthe (story|scenario|situation|statement|context)\s*\?|\bwhat (are|is) (some|one) of\b|\b(affect|impact|influence) (its|their) \w+\?|\b(currently|in the world)\b|\b(and|from) (all |the )?others?( \w+){0,3}\?|\b(is|are) (true|said|known) (of|about)\b|\bwhat can be (said|inferred)\b'
  - '\. what does (it|this) (mean|say)\b|\bwhat (will|would|do) you (learn|find|see|mean)\b'
  # Only the text around it says which one.
  - '\bthe (?-i:theorem|lemma|corollary|conjecture)(?=\?| (in|says?|states?|shows?|proves?)\b)'
# The name of a variable from one of the book's examples.
names_a_symbol:
  - '(?-i:\b[a-z]+_[a-z0-9]+\b|(?<![\w''’.-])[b-z]\d?(?![\w''’.-]))'
opens_with_a_symbol:
  - '^[^\W\d]_\w+ (is|are) '
# A habit of small models, and harmless once cut off.
source_tag:
  - ',? (according to|as (described|mentioned|stated) in|based on|in) (the|this) (given )?(text|passage|quote|book|extract)(?=\?$)'
asks_for_history:
  - '\b(coined|year|publication|first (used|appear))\b'
setting:  # before a frame, it is a title, which may have commas of its own
  - '^in the context of ((?:(?!, (if|when|suppose|given)\b).)+, (?=what (is meant by|is the role of|happens during) )|[^,]+, )'
# A second case, on top of the one that was supposed.
adds_a_case:
  - '\bsuppose .*\. .*\b(if|when|unless)\b'
small_but_telling:  # stop words that can be the whole point of an answer
  - '\b(same|no|not|neither|before|after|above|below)\b'
offers_choice:
  - '\b(or|which of)\b'
yes_or_no:
  - '^(is|are|was|were|do|does|did|can|could|will|would|should|has|have)\b(?!.* or )'
  - '^(must|might|shall|had)\b(?!.*( or |, ))'  # "Had it failed, what…" is open
# It asks for something, even without a question mark.
imperative:
  - '^(\w+ )?(what|why|how|who|whom|whose|which|where|when)\b|^(is|are|do|does|did|can|should) '
  - '(^|[.,] )(explain|describe|define|compare|contrast|calculate|compute|find|name|list|state|give|identify|evaluate|assess|design|propose|outline|discuss|determine|justify|predict|summari[sz]e|analy[sz]e|distinguish|estimate|show|write|suggest)\b'
preamble:
  - '^\W*(sure|certainly|okay|ok|of course|here (is|are)|here’s|here''s|below (is|are)|as an AI|I (am|will|can|cannot|have|would)\b|the following questions?|based on the (text|context|passage|information))\b'

# Words that give a question its form, and say nothing of its subject.
question_form:
  - '\b(suppose|imagine|according|unsound|unjustified|mistaken|incorrect|thereby|explain|describe|happens?|differ(s|ent|ence|ences)?|distinguish(es)?|compared?|mean[st]?|meaning|refers?|terms?|called|known|defined?|definition|role|play(s|ed)?|effects?|affects?|impact|result|purpose|(function|type|kind|name)(?= of)|reason|relationship|relate[sd]?|main|primary|way|considered|necessary|important|context|occurs?|cause[sd]?|leads?|because|due|while|whereas|however|therefore|involves?|contribute|objection|drawback|problem|raised|needed|require[sd]?|ability|able|person|determines?|regarding|concerning|characteristics?|(key|core)(?= \w)|belief|typically|includes?|credited|criticisms?|goal|aim|basis|achieve|serve[sd]?|during|issue|concept|influences?|raise|crucial|significant(ly)?|various|specific)\b'

# A question of one sentence that sets a case of its own.
sets_a_case:
  - '^(in [^,]+, )?(suppose|imagine|assum(e|ing)|given|if)\b|\bwould\b.* if\b'

# The type of a question, tried in this order.
asks_calculation:
  - '\d.*\b(calculate|compute|how (much|many|far|long|fast)|what is (the|its))\b|\b(calculate|compute|how (much|many|far|long|fast)|what is the(?! term for ))\b.*\d.*\d'
asks_factoid:
  - '^(in the context of [^,]+, )?(how (much|many|long|often|old)|who|when|where|in (what|which) year|what is the term for)\b'
asks_comparison:
  - '\b(differ|differs|differences?|different from|compared?|distinguish(es)?|distinction|in common|similar(ity|ities)?|contrast|unlike)\b'
# Each group is a term.
asks_about_terms:
  - '^what is the difference between ((?:\S+ ){0,3}?\S+) and ((?:\S+ ){0,3}?\S+?)(?: in [\w ]+)?\?$'
  - '^(?:how do(?:es)?|what distinguishes) ((?:\S+ ){0,3}?\S+) (?:differ )?from ((?:\S+ ){0,3}?\S+?)(?: in [\w ]+)?\?$'
  - '\bwhat is meant by "([^"]+)"'
  - '^in [^,]+, what (?:is|are) ((?:\S+ ){0,3}\S+)\?$'
asks_application:
  - '^(in [^,]+, )?(suppose|imagine|if|you)\b|\b(what (would|will|should)|how (would|could|should|can))\b|^[^?]{20,}\. \w'
asks_reasoning:
  - '(^|, )why\b|\b(what (is|was) the reason|for what reason|explain why)\b'
asks_analysis:
  - '(^|, )(how (does|do|did|is|are|was|were)|in what way)\b|\bwhat (\w+ ){0,2}(role|purpose|effects?|relationship|problems?|objections?|weakness|drawback|limitations?|advantages?|disadvantages?|difficult(y|ies)|consequences?|implications?)\b|\bwhat happens\b'
asks_what_happens:  # so each sentence of the account belongs to the answer
  - '\bwhat happens during\b'
asks_definition:
  - '^(in .+, )?(what (is|are) (?!(some|the (two|three|four|five|six|seven|eight|nine|ten|\d+)) )(meant by .+|(an? |the )?(\S+ ){0,2}\S+( of \S+)?( in [\w ]+)?)|what does .+ (mean|refer to|state|claim)\b.*|define .+|.*\b(definition of|defined|what term)\b.*)[?.]$'

# --- Answers ---

abstains:
  - '\b(text|context|passage|book|document|information|excerpt|source)s? (provided |given )?(does|do|did)(n’t|n''t| not) (\w+ly )?(say|mention|provide|specify|contain|state|give|include|explain|discuss|address|offer)'
  - '\b(is|are)(n’t|n''t| not) (\w+ly )?(mentioned|specified|provided|stated|given|found|available|present|covered|discussed|addressed) in (the|this|these|that) ((provided|given|supplied|retrieved|available|above) )?(text|context|passage|(text)?book|document|information|excerpt|source)s?\b(?! (of|code|file)\b)'
  - '(^\W*|\bthere(’s|''s| is| was) )(no|not enough|insufficient) (\w+ )?(information|mention) (is )?(provided|given|available|about|regarding|to answer|of)\b'
  - '\b(no|not enough|insufficient) (\w+ )?(information|mention)\b[^.]{0,100}? in (the|this|these|that) ((provided|given|supplied|retrieved|available|above) )?(text|context|passage|(text)?book|document|information|excerpt|source)s?\b(?! (of|code|file)\b)'
  - '\b(text|context|passage|book|document|excerpt|source)s? (provided |given )?(has|have|(contain|give|provide|offer|make|include)s?) (no|insufficient) (\w+ )?(information|mention)\b'
  - '^\W*(I (do not|don’t|don''t) know|unknown|unanswerable|n/?a|not (stated|mentioned|specified|in the book)|cannot be (determined|answered))\W*$'
answer_refers_to_source:
  - '\b(the|this) (passage|text|context|excerpt|author|book|chapter|figure) (say|state|suggest|mention|describe|explain|show|argue|note|impl)'
  - '\b(according to|as (stated|shown|described|mentioned) in|based on) the (passage|text|context|excerpt|author|figure)\b'
# A sentence that says nothing, or is two run together.
is_padding:
  - '^because .*, (so|therefore|thus) (?!that)'
  - '\bplay(s|ed)? an? (\w+ )?(role|part)\b|\b(in (several|many|various|a number of) ways|is (very )?(important|crucial|essential))\W*$'
gives_a_purpose:
  - '\b(so that|in order to)\b'
gives_a_cause:
  - '\b(because|since(?! (the )?\d| then))\b'
is_a_belief:  # its "because" gives the evidence for it, and not its cause
  - '\b(is|are|was|were) (\w+ly )?(believed|thought|assumed|suspected) (to|that)\b|\b(believe|think|suspect|hypothesi[sz]e|infer) that\b'
names_it:  # the group `name` must stay on its side of the verb
  - '\b(called|known as|than) (an? |the )?\W?(?P<name>\w+)'
qualifies:
  - '\b(may|might|can|could|often|usually|sometimes|typically|generally|most|some|many|tends?|likely|probably|believed|supposed(ly)?)\b'
completes_the_question:
  - '^(because|by|to|so that)\b'
sets_side_by_side:
  - '\b(while|whereas|but|than|unlike|in that)\b|;'
explains_what_went_before:
  - '^(this|that) is because\b'
answer_leans_on_quote:
  - '^(this|these|those|he|she|such)\b(?! is because| that| who| which)'
  - *author
  - '\b(we(’ll|''ll| will| have seen| saw)|as (we saw|mentioned|noted)|the following|(shown|see) (above|below))\b'

# --- Plain text, not patterns: how the embedded model must open each kind of question ---

beyond_a_small_model: []  # types that the embedded model writes too badly in this language
opens_reasoning: ["Why "]
opens_comparison: ["How do", "How did ", "How is ", "How are ", "What is the difference between ", "What distinguishes "]
opens_application: ["What will ", "What would ", "What should ", "What must ", "What can ", "How will ", "What do"]
opens_factoid: ["What ", "Which ", "Who ", "Where ", "In wh", "From wh", "According to "]
opens_factoid_on_a_figure: ["When ", "How many ", "How much ", "How long "]
opens_factoid_on_a_term: ["What is the term for "]
opens_evaluation: ["What "]
opens_analysis: ["How do", "How did ", "How can ", "How is ", "How are "]
opens_factoid_of_the_past: ["Who ", "Which "]
opens_analysis_of_the_past: ["How did ", "How was ", "How were "]
opens_method: ["How can ", "How could ", "How would "]
asks_for_term: ["What is {}?"]
dates: ["{} in {}."]
supposes: ["Suppose {}."]
sets_in_context: ["In the context of {}, "]
# What joins a glossary's term to its entry in a sentence; the first pattern that fits gives the link in the same place.
entry_openings: ['^(an?|the|any|one|either) ', '^(describes|refers|denotes|means) ', '^to ']
entry_links: [" is ", " ", " means "]
is_a_clause:  # a pattern for an entry that has a verb of its own, and so takes no link
  - '^((?!(that|which|who|whose|when|where|if|how|what|as|so|because) )[^\s,;(]+ ){2,12}(is|are|was|were|has|have|may|must|can|will|applies|refers) '
plural_link: [" are "]
articles: ["a ", "an ", "the "]
# Whole questions about terms, in GBNF. TERM is the term, and NAMED the term with the article that the book gives it.
frames_definition:
  - '"What is " NAMED1 "?"'
  - '"What are " NAMED1 "?"'
  - '"What is meant by \"" TERM1 "\"?"'
mixes_numbers:  # a pattern for a filled frame that is not to be offered
  - '\b(are|do) " "(an? |(?![^"]* (of|and) )[^"]*(?<![sai])(?<!ae)(?<!people)(?<!children)(?<!men)"|[^"]*(ous|ss|sis)")'
frames_definition_in_field:  # for an everyday word with a special meaning; FIELD is the chapter's title
  - '"In the context of " FIELD ", what is meant by \"" TERM1 "\"?"'
frames_role:
  - '"What is the role of " NAMED1 "?"'
  - '"What purpose does " NAMED1 " serve?"'
  - '"What purpose do " NAMED1 " serve?"'
frames_role_in_field:
  - '"In the context of " FIELD ", what is the role of " NAMED1 "?"'
frames_stage:
  - '"What happens during " NAMED1 "?"'
frames_stage_in_field:
  - '"In the context of " FIELD ", what happens during " NAMED1 "?"'
frames_unanswerable:  # left to itself, a small model asks for the year or the place of things that have none
  - '"Who coined the term \"" TERM1 "\"?"'
  - '"In what year was the term \"" TERM1 "\" first used?"'
  - '"In which publication did the term \"" TERM1 "\" first appear?"'
frames_two_terms:
  - '"What distinguishes " NAMED1 " from " NAMED2 "?"'
  - '"What is the difference between " NAMED1 " and " NAMED2 "?"'
