# How items are written and judged. Your own copy needs only the keys that you change.

profile: auto  # lean, thorough, or auto: lean for the embedded model and thorough for a named one
seed: 0  # another seed gives other questions

models:
  chat:  # for every role that names no model of its own
    model: embedded  # "embedded", the path of a GGUF file, or a model's name at base_url
    base_url: null  # any OpenAI-compatible server; null with a named model means OPENAI_BASE_URL, or else OpenAI
    api_key_env: OPENAI_API_KEY  # the environment variable that holds the key
  generator: {model: null, base_url: null, api_key_env: null, temperature: 0.7}
  answerer: {model: null, base_url: null, api_key_env: null, temperature: 0.3}
  critic: {model: null, base_url: null, api_key_env: null, temperature: 0.2}
  embedder: {model: embedded, base_url: null, api_key_env: OPENAI_API_KEY}
  verifier: embedded  # or "critic", to let the critic's model verify

retrieval:
  fusion: reciprocal_rank  # or "weighted", by alpha
  alpha: 0.5  # 1 is dense only, 0 lexical only
  candidates: 20  # passages taken from each of the two searches
  rerank: false  # by a cross-encoder; docs/retrieval.md shows what it adds and costs
  rerank_depth: 8  # fused passages that the cross-encoder reads
  redundancy: 0.95  # a passage this similar to a better one is dropped
  pack_passages: 4
  pack_characters: 6000

generator:
  # Shares are relative. The share of a type that the book or the model can't deliver goes to the others; 0 bars a type.
  type_shares:
    {factoid: 11, definition: 11, comparison: 12, application: 11, reasoning: 12, calculation: 11, analysis: 12,
     multi_hop: 10, unanswerable: 10}
  max_type_share: 0.35  # passed only when the chapter has good evidence for nothing else
  min_merit: 0.2  # of evidence; higher gives fewer and sounder items, as docs/quality.md shows
  long_answer_share: 0.45  # under it, evidence for an answer of several sentences goes first
  level_shares: {remember: 15, understand: 30, apply: 25, analyze: 20, evaluate: 7, create: 3}
  difficulty_shares: {beginner: 1, intermediate: 1, advanced: 1}
  max_similarity: 0.85  # of two questions' vectors; depends on the embedder
  max_copied_words: 12  # a question with a longer run of the book's words is reworded
  slots_per_item: 6  # the most slots tried for each item asked for
  section_characters: 4500  # of a section that `thorough` writes from

critic:
  constitution: auto  # the name of a file under constitutions/; auto picks stem or humanities by the text
  ragas_weights: {faithfulness: 0.5, answer_relevancy: 0.3, context_precision: 0.2}
  layer_weights: {ragas: 0.4, constitution: 0.3, academic: 0.3}

lean:  # judged by rules and the verifier, whose scores are a cautious confidence from 0 to 1
  max_iterations: 2  # 1 turns Reflexion off
  answerer:
    hyde: on_miss  # always, on_miss (when plain retrieval misses the evidence) or never
    self_rag: true  # drop irrelevant passages, widen a thin search once, check the answer and rewrite it once
    min_relevance: 0.5
    min_passages: 1  # with fewer relevant ones the search is widened
    min_self_rating: 0.5
  gates:
    support: 0.65  # the verifier's confidence that the quotes support this answer to this question
    agreement: 0.5  # of the answerer with the generator
    faithfulness: 0.5
    answer_relevancy: 0.65  # above even odds, since a true sentence that is beside the point is the commonest fault
    context_precision: 0.5
    constitution: 0.75
    concept_coverage: 0.75
    book_terms: 0.9
    composite: 0.75
    max_unanswerable_relevance: 0.4  # of any passage to a question that is meant to have no answer

thorough:  # judged by rules, ragas and the critic's model
  max_iterations: 3
  answerer: {hyde: always, self_rag: true, min_relevance: 0.6, min_passages: 2, min_self_rating: 0.7}
  gates:
    support: 0.2  # only a cheap first check here: the verifier is weaker than the critic's model on long answers
    agreement: 0.5
    faithfulness: 0.85
    answer_relevancy: 0.8  # depends on the embedder; docs/agents.md says how the embedded ones are scaled
    context_precision: 0.7
    constitution: 0.75
    concept_coverage: 0.75
    book_terms: 0.9
    composite: 0.85
    max_unanswerable_relevance: 0.5

negatives:
  wrong_answers: 3
  max_wrong_support: 0.3  # a wrong answer that the evidence supports more than this is dropped
  passages: 3
  max_share_of_positive: 0.95  # a negative passage scores under this share of the evidence's similarity
  max_negative_answerability: 0.3
  min_positive_answerability: 0.8  # from here a pooled passage becomes a further positive
  pool_depth: 4  # passages pooled from each of lexical and dense search
  closed_book: true  # ask the model each question without the book; one short call an item

assessment:
  option_types:  # for multiple-choice items, the types of greatest weight are used up first; one left out is barred
    lean: {definition: 4, factoid: 3, comparison: 2, calculation: 1, application: 0.5, reasoning: 0.5}
    thorough:
      {definition: 1, factoid: 1, comparison: 1, calculation: 1, application: 1, reasoning: 1, analysis: 1, multi_hop: 1}
  min_plausibility: 0.55  # of a wrong option that rules made
  marks: [1, 2, 3, 4]  # of a structured item's parts
