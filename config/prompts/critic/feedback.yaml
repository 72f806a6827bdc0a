# Reflexion: for each reason of rejection, which agent is at fault and what it is told. A reason that is not listed is final.
generator:
  unreadable_draft: Reply in the format shown.
  not_a_question: Write one complete question.
  preamble: Write the question alone, with nothing before it.
  refers_to_source: Do not mention the text, its author, a figure or an example. Name the subject itself.
  loose_pronoun: Replace "it", "they", "this" and the like with what they stand for.
  several_questions: Ask one thing only.
  yes_or_no_question: Ask something that cannot be answered with yes or no.
  vague_question: Name the exact subject, using the text's key terms.
  unexplained_symbol: Use words, not the names of variables.
  asks_beside_the_point: Ask about the point that the text explains.
  trivial_answer: Ask for something that the chapter's title does not give away.
  answer_in_question: Leave the answer out of the question.
  wrong_language: Write in the language of the book.
  missing_data: State every number that the problem needs.
  missing_working: The answer has a number that has to be worked out. Give its arithmetic in `expression`, or ask for no number.
  duplicate: That has been asked already. Ask about another point.
  concepts_not_in_evidence: Ask only about what the text says, and bring in nothing else.
  evidence_does_not_answer: Ask something that the text answers directly.
  evidence_not_found: Name the exact subject, using the text's key terms.
  low_context_precision: Some of the sentences that you listed do not help to answer it. List only those that do.
  off_topic: Keep to the subject of the text.
  answered_by_the_book: The book answers that. Ask for a detail that a textbook would leave out.
  clarity: Make plain what is asked, and about what.
answerer:
  answerer_disagrees: The question and the answer do not fit each other. Keep to the exact point at issue.
  empty_answer: Give an answer.
  answer_refers_to_source: State the answer without mentioning the text or its author.
  answer_in_wrong_language: Answer in the language of the book.
  answer_leans_on_quote: Name the subject. Do not begin with "it", "they" or "this".
  answer_repeats_question: Give the information that is asked for; do not repeat the question.
  unsupported_number: Use only numbers that the text gives.
  wrong_calculation: The result does not follow from the arithmetic. Work it out again.
  unsupported_answer: Keep to what the text says, in its own terms.
  low_faithfulness: Leave out every claim that the text does not make.
  low_answer_relevancy: Answer exactly what is asked, and nothing else.
  concepts_not_covered: Deal with every part of the question.
  foreign_terms: Use the book's own terms.
  factual_accuracy: Check each claim against the text.
  no_hallucination: Add nothing to what the text says.
  low_constitution: Give a complete and exact answer, in the book's terms.
  low_composite: Give a complete and exact answer, in the book's terms.
