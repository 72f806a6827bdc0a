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
  rerank: true
  rerank_depth: 8  # fused passages that the cross-encoder reads
  redundancy: 0.95  # a passage this similar to a better one is dropped
  pack_passages: 4
  pack_characters: 6000

negatives:
  wrong_answers: 3
  max_wrong_support: 0.3  # a wrong answer that the evidence supports more than this is dropped
  passages: 3
  max_share_of_positive: 0.95  # a negative passage scores under this share of the evidence's similarity
  max_negative_answerability: 0.2
  min_positive_answerability: 0.8  # from here a pooled passage becomes a further positive
  pool_depth: 4  # passages judged from each of lexical and dense search
  closed_book: true  # ask the model each question without the book; one short call an item
