# The rubric of `qacgen rubric`. For your own, put a file of this shape under rubrics/ in your config folder.
# `asks` is a question to which "yes" is good. `levels` describe the scores 1 to 5.
# `needs: passage` marks what is judged against the book; `needs: options` what only multiple choice is scored on.
groups:
  - id: accuracy
    title: Accuracy and grounding
    criteria:
      - id: correct_answer
        asks: Is the answer correct?
        needs: passage
        levels: [wrong, mostly wrong, partly right, right but for a detail, wholly right]
      - id: supported
        asks: Does the passage support the answer?
        needs: passage
        levels: [no support, only the topic is there, supports a part, supports it by inference, stated outright]
      - id: sound_premise
        asks: Is all that the question assumes true?
        needs: passage
        levels: [false premise, doubtful premise, oversimplified, slightly loose, all true]
      - id: terminology
        asks: Are technical terms used correctly?
        levels: [misused, often loose, one is loose, right but informal, exact]
  - id: clarity
    title: Clarity and presentation
    criteria:
      - id: unambiguous
        asks: Is it clear what is asked?
        levels: [unintelligible, several readings, clear on rereading, a small doubt, one reading]
      - id: self_contained
        asks: Does the question make sense alone?
        levels: [needs missing text, its subject is unnamed, some context is missing, nearly complete, complete]
      - id: concise
        asks: Is the question concise?
        levels: [rambling, much padding, some padding, a spare word or two, no spare word]
      - id: language
        asks: Are grammar and spelling correct?
        levels: [garbled, many errors, a few errors, one slip, flawless]
  - id: options
    title: Distractors and answer
    criteria:
      - id: single_answer
        asks: Is there just one defensible answer?
        levels: [none or many, two equally good, a close rival, a far-fetched rival, exactly one]
      - id: no_giveaway
        asks: Does the wording keep the answer hidden?
        levels: [gives it away, a strong cue, a cue for the test-wise, a faint cue, no cue]
      - id: plausible_distractors
        asks: Are the wrong options plausible?
        needs: options
        levels: [all absurd, all easy to dismiss, one tempts, most tempt, all tempt]
      - id: parallel_options
        asks: Are the options alike in form?
        needs: options
        levels: [all unlike, the key stands out, a distractor stands out, small differences, all alike]
  - id: engagement
    title: Difficulty and engagement
    criteria:
      - id: challenge
        asks: Does answering take knowledge of the subject?
        levels: [anyone can answer, common sense will do, a skim will do, takes study, takes mastery]
      - id: discrimination
        asks: Would strong students do better on it than weak ones?
        levels: [pure luck, hardly, somewhat, clearly, sharply]
      - id: interest
        asks: Is the question interesting?
        levels: [tedious, dull, routine, holds attention, provokes thought]
      - id: fairness
        asks: Is it fair to students of any background?
        levels: [biased or a trick, needs outside knowledge, needlessly hard words, a small hurdle, fair to all]
  - id: alignment
    title: Domain and skill alignment
    criteria:
      - id: domain_fit
        asks: Is it about the stated topic?
        levels: [another subject, a distant topic, a neighbouring topic, mostly on it, squarely on it]
      - id: skill_fit
        asks: Does it test the stated skill?
        levels: [another skill, barely, in part, mainly, exactly]
      - id: importance
        asks: Does it test an important idea?
        levels: [trivia, a side detail, a useful detail, a main point, a core idea]
      - id: single_focus
        asks: Does it test one thing?
        levels: [no focus, several things, two things, one and an aside, one thing]
  - id: calibration
    title: Difficulty and cognitive calibration
    criteria:
      - id: difficulty_fit
        asks: Is it as hard as the stated difficulty?
        levels: [far off, one grade off, between two grades, close, exactly]
      - id: level_fit
        asks: Does it call for the stated level of thinking?
        levels: [far off, two levels off, one level off, close, exactly]
      - id: answer_depth
        asks: Is the answer as deep as the question calls for?
        levels: [misses the point, far too thin or long, somewhat thin or long, nearly right, just right]
      - id: audience_fit
        asks: Does it suit a reader of this textbook?
        needs: passage
        levels: [far too hard or easy, plainly off, a stretch, nearly right, well suited]
