# yaml-language-server: $schema=schema/lesson.json
title: Do more hours mean higher marks?
aim: Fit a line, and read its slope.
minutes: 10
setup: |
  import matplotlib.pyplot as plt
  import numpy as np
  from lab_core import ols, read_csv

  study = read_csv("data/study.csv")
  hours, score = study["hours"], study["score"]
cells:
  - text: |
      ## A line through the data

      These made-up data give the hours that twelve students studied, and their scores.
      We fit the line $\hat y = b_0 + b_1 x$.

  - demo: first-fit
    code: |
      fit = ols("score ~ hours", study)
      fit.summary()

  - explore: tilt
    title: Tilt the line
    prompt: Drag the ring, and make the misses as small as you can.
    alt: Scores rise with hours of study. A line turns about the centre of the points.
    controls:
      end: {label: Score at 10 hours, min: 40, max: 100, step: 1, value: 60}
    handles:
      - {label: End of the line, x: 10, y: end}
    code: |
      fig, ax = plt.subplots()
      ax.scatter(hours, score)
      ax.set(xlim=(0, 11), ylim=(35, 105), xlabel="Study (hours)", ylabel="Score (points)")

      def draw(end):
          slope = (end - score.mean()) / (10 - hours.mean())
          ax.axline((10, end), slope=slope, color="C1")
          misses = score - (end + slope * (hours - 10))
          return f"Slope {slope:.1f}. The squared misses add up to {np.sum(misses**2):.0f}."

  - exercise: slope
    title: The slope by hand
    prompt: Compute $b_1 = \sum (x_i - \bar x)(y_i - \bar y) / \sum (x_i - \bar x)^2$.
    code: |
      dx = hours - hours.mean()
      dy = score - score.mean()
      slope = ______
      slope
    solution: np.sum(dx * dy) / np.sum(dx**2)
    check: [slope]
    retest: study = dict(hours=hours[::-1], score=score)
    hints:
      - The numerator multiplies `dx` by `dy`, then adds up.
      - The denominator uses `dx` alone.
    mistakes:
      - answer: np.sum(dx * dy) / np.sum(dy**2)
        feedback: That divides by the spread of the scores, not of the hours.
    alternatives:
      - np.polyfit(hours, score, 1)[0]
    explanation: It is the number beside `hours` in the summary above.

  - question: cause
    prompt: What does the slope tell us?
    choices:
      - text: One more hour would raise any student's score by that much.
        feedback: The data compare different students. Nobody's hours were changed.
      - text: Students who studied an hour more scored that much more, on average.
        correct: true
        feedback: A slope compares averages.

  - written: in-words
    prompt: Say in a sentence what the intercept means here.
    model_answer: It is the line's score at zero hours of study, which lies outside these data.

  - scratch: free-play
    prompt: Try anything here.
    code: study
