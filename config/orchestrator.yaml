# How books are read, and how runs are paced and paid for. Your own copy needs only the keys that you change.

questions_per_book: 100  # for a new book, when no count is given
parallel_chapters: 32  # written at once through an endpoint; the embedded model takes one at a time

automation:  # while `qacgen ui` runs
  watch_raw: true  # take up books that appear, change or vanish in raw/
  settle_seconds: 15  # how long a file must rest before it counts as fully copied
  schedule: null  # a cron line in UTC, such as "0 3 * * *", on which every book is brought up to date

reading:
  parser: native  # or "marker", which needs the marker extra
  marker_options: {}  # passed to marker, e.g. {mode: fast}
  language: null  # an ISO 639-1 code; null detects it
  ocr: auto  # auto (pages without a sound text layer), always or never
  max_pages: 10000
  max_file_mb: 2048
  max_unpacked_mb: 2048  # of an EPUB or DOCX archive

chunking:
  splitter: structure  # or one of LlamaIndex's: sentence, semantic, markdown
  target_characters: 900
  max_characters: 1400  # longer prose is split; definitions, theorems, examples and equations stay whole

gateway:
  max_concurrency: 32  # lowered by itself when the endpoint limits the rate
  request_timeout_seconds: 90
  give_up_after_seconds: 100  # without one good reply

budget:  # for each run, including those that the sensor and the schedule start
  max_cost_usd: null
  max_calls: null

evaluation:
  baselines: [bm25, dense, hybrid]  # scored on each new version; rerank is slow, and reads only English
  tokens_per_rank: 1024  # of a retrieved passage; what follows them is not counted
  thresholds:  # the least score that passes, for any metric that is computed; null turns one off
    {faithfulness: 0.70, answer_relevancy: 0.75, context_precision: 0.80, context_recall: 0.70}
  max_fall: 0.05  # the share of a saved baseline's score that may be lost
  request_timeout_seconds: 60  # for one reply from `eval --url`

distributed:  # several machines; needs the distributed extra
  lake: null  # s3://bucket/folder; Dagster, locks and budgets then live in the Postgres of QACGEN_POSTGRES_URL
  workers: false  # run steps on `qacgen worker` processes, through the Redis of QACGEN_REDIS_URL
  worker_wait_seconds: 30  # a run fails after this long with no worker alive

prices: {}  # US dollars per million tokens, e.g. my-model: {input: 0.15, output: 0.60}
