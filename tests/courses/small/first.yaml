title: The first lesson
aim: One cell of each kind.
minutes: 5
setup: |
  import matplotlib.pyplot as plt
  import numpy as np

  x, y = np.loadtxt("data/points.csv", delimiter=",", skiprows=1).T
cells:
  - text: |
      ## Spread

      The total is $\sum (y_i - \bar y)^2$, and

      $$R^2 = 1 - \frac{\text{RSS}}{\text{TSS}}$$
  - demo: centre
    code: |
      centre = y.mean()
      centre
  - exercise: spread
    title: Total spread
    prompt: Compute the total sum of squares.
    code: |
      tss = ______
      tss
    solution: np.sum((y - centre)**2)
    check: [tss]
    retest: y = y**2
    hints: [Start from the mean., Square before summing.]
    mistakes:
      - answer: np.sum(y**2)
        feedback: That measures distance from zero.
    alternatives: [len(y) * np.var(y)]
    explanation: That is the spread to be explained.
  - exercise: double
    prompt: Write a function that doubles.
    time_limit: 3
    code: |
      def double(value):
          return ______
    solution: 2 * value
    checker: require(double(4) == 8, f"`double(4)` gave {double(4)}."); correct()
  - demo: picture
    alt: The points rise.
    code: |
      plt.scatter(x, y)
      plt.xlabel("x (cm)")
  - question: sign
    prompt: Which way do the points go?
    choices:
      - {text: Down, feedback: Look again.}
      - {text: Up, correct: true, feedback: They do.}
  - question: count
    prompt: How many points are there?
    answer: 8
    unit: points
    mistakes:
      - {answer: 7, feedback: Count the first one too.}
  - explore: tilt
    alt: A line among the points.
    controls:
      end: {label: Height at 8, min: 10, max: 30, step: 0.5, value: 15}
    handles:
      - {label: End of the line, x: 8, y: end}
    code: |
      fig, ax = plt.subplots()
      ax.scatter(x, y)
      ax.set(xlim=(0, 9), ylim=(5, 35))

      def draw(end):
          ax.plot([0, 8], [10, end])
          return f"The line ends at {end:g}."
  - scratch: play
    code: x
