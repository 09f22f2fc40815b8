title: The model and its errors
aim: Say what a regression line claims about the world, and simulate data that obey it or break it.
minutes: 25
setup: |
  import numpy as np
  import matplotlib.pyplot as plt
  from lab_core import fit_many

  # A simulated class, so we know the true line.
  beta0, beta1, sigma, n = 40.0, 4.0, 6.0, 80
  rng = np.random.default_rng(7)
  hours = rng.uniform(0, 10, n)
  errors = rng.normal(0, sigma, n)
  score = beta0 + beta1 * hours + errors
cells:
  - text: |
      Two students each practise five hours a week. Will they get the same score on the quiz?
      Almost certainly not. Yet you would still bet on either of them against a student who never
      practises. Regression is a way to say both things at once.

      Here is a class of 80. We simulated it, so for once we know how the data were made. The code
      is yours to change: shade the students near 8 hours instead, and press **Run**.

  - demo: meet-the-class
    alt: >-
      Quiz score against weekly practice for 80 simulated students. Scores rise with practice, but
      the students in a shaded strip around five hours still differ widely.
    code: |
      centre = 5
      near = score[abs(hours - centre) < 1]
      print("Mean:", near.mean().round(1))
      print("SD:", near.std().round(1))
    fold: |
      strip = centre - 1, centre + 1
      plt.axvspan(*strip, color="0.92")
      plt.scatter(hours, score)
      plt.xlabel("Practice (hours a week)")
      plt.ylabel("Quiz score (points)")

  - text: |
      ## A line, plus noise

      Slide that strip along and its *average* climbs steadily, while its *spread* stays much the
      same. So picture a bell curve of possible scores at every amount of practice. The bells are
      all alike, and their centres lie on a straight line.

  - explore: bells-on-a-line
    title: Bell curves along the line
    prompt: >-
      Try each slider. Which one shifts the bells, which tilts their line, and which leaves their
      centres alone? Save the switch for later in the lesson.
    alt: >-
      Quiz score against practice. Four identical bell curves stand sideways along a straight line,
      with simulated students scattered around it. When practice is endogenous, the bells' centres
      and the fitted line tilt away from the model's line.
    controls:
      intercept: {label: Intercept β₀, min: 30, max: 50, step: 1, value: 40}
      slope: {label: Slope β₁, min: -1, max: 5, step: 0.1, value: 4}
      spread: {label: Error SD σ, min: 2, max: 9, step: 0.5, value: 6}
      endogenous: {label: Make x endogenous, value: false}
      seed: {label: New class, button: true}
    handles:
      - {label: Intercept, x: 0, y: intercept}
    code: |
      from matplotlib.collections import PolyCollection

      fig, ax = plt.subplots(figsize=(5.2, 4.2))
      ax.set(xlim=(-0.4, 11.1), ylim=(-10, 130),
             xlabel="Practice (hours a week)",
             ylabel="Quiz score (points)")
      bells = PolyCollection(
          [], facecolor=("C5", 0.3), edgecolor="C0")
      ax.add_collection(bells)
      dots, = ax.plot([], [], "o", color="0.45",
                      ms=4, mew=0, alpha=0.7)
      model, = ax.plot([], [], "C0", lw=2.2,
                       label="Model's line")
      fitted, = ax.plot([], [], "C1--",
                        label="Fitted to the dots")
      peaks, = ax.plot([], [], "o", color="C0", ms=6)
      fig.legend(loc="outside upper center", ncols=2)

      ends = np.array([0, 10.5])
      at = np.array([1.5, 4, 6.5, 9])
      z = np.linspace(-3, 3, 41)

      def draw(intercept, slope, spread, endogenous, seed):
          # The error's correlation with x:
          r = 0.8 if endogenous else 0
          sd = spread * np.sqrt(1 - r**2)

          def mean(x):
              pull = r * spread * (x - 5) / np.sqrt(100 / 12)
              return intercept + slope * x + pull

          rng = np.random.default_rng(seed + 3)
          x = rng.uniform(0, 10, 80)
          # As far out as the bells are drawn.
          y = mean(x) + sd * rng.normal(size=80).clip(-3, 3)
          b1, b0 = np.polyfit(x, y, 1)

          bell = min(7 / sd, 2) * np.exp(-z**2 / 2)
          bells.set_verts([np.c_[a + bell, mean(a) + sd * z]
                           for a in at])
          peaks.set_data(at, mean(at))
          dots.set_data(x, y)
          model.set_data(ends, intercept + slope * ends)
          fitted.set_data(ends, b0 + b1 * ends)
          where = "have left" if endogenous else "sit on"
          return (f"The bells {where} the model's line. "
                  f"True slope {slope:.1f}, "
                  f"fitted slope {b1:.1f}.")

  - text: |
      That picture is the whole model. In symbols:

      $$y = \beta_0 + \beta_1 x + \varepsilon$$

      | Symbol | Name | Meaning |
      |---|---|---|
      | $\beta_0$ | intercept | the mean of $y$ where $x = 0$ |
      | $\beta_1$ | slope | how much that mean changes per unit of $x$ |
      | $\varepsilon$ | error | everything else that moves $y$ |
      | $\sigma$ | error SD | how wide each bell is |

      Some books write the line as $\alpha + \beta x$. The model says that the errors average zero
      at every $x$, so that the mean of $y$ there, written $E[y \mid x]$, lies on the line. It also
      says that the variance is the same everywhere:

      $$E[y \mid x] = \beta_0 + \beta_1 x$$

      $$\operatorname{Var}(y \mid x) = \sigma^2$$

  - question: gap-between-groups
    prompt: >-
      In our class $\beta_0 = 40$ and $\beta_1 = 4$. On average, how far do students who practise
      7 hours score above those who practise 2?
    answer: 20
    tolerance: 0
    unit: points
    hints:
      - Each group's mean lies on the line. Work out the line's height at 7 hours, and at 2.
    mistakes:
      - {answer: 68, tolerance: 0, feedback: That is the mean at 7 hours. Compare it with the other group's.}
      - {answer: 60, tolerance: 0, feedback: "Both groups have the intercept, so it cancels in the gap."}
      - {answer: 4, tolerance: 0, feedback: That is the gap for one hour. These groups are further apart.}
    explanation: Five more hours, at 4 points an hour. The intercept plays no part in a comparison.

  - exercise: conditional-mean
    title: The centre of each bell
    prompt: |
      Replace the blank with the model's mean score for each student, then press **Check**. You
      have the numbers `beta0` and `beta1`, and the array `hours`.
    code: |
      mean_score = ______
      mean_score[:5]
    solution: beta0 + beta1 * hours
    check: [mean_score]
    retest: beta0, beta1 = 25.0, 6.5
    hints:
      - The mean at each amount of practice lies exactly on the line. Where does the line start, and how fast does it climb?
      - Arithmetic on an array works on every element, so you need no loop.
    mistakes:
      - answer: beta1 + beta0 * hours
        feedback: The coefficients have swapped jobs. Which of them is the change per hour?
      - answer: beta0 + beta1 * hours + errors
        feedback: Those are the actual scores, errors and all. What do the errors average?
      - answer: beta0 + beta1 * hours + rng.normal(0, sigma, n)
        feedback: You added noise, which simulates new students. A mean has nothing random in it.
      - answer: beta1 * hours
        feedback: That gives zero points for zero practice. The line starts higher.
    alternatives:
      - np.polyval([beta1, beta0], hours)
    explanation: >-
      Students with the same hours share one mean. All that separates their actual scores is the
      error.

  - question: slope-and-one-student
    prompt: >-
      Suppose that these were real survey data, whose means follow a line with a slope of 4. One student
      practises 3 hours a week. What does the slope entitle you to say?
    choices:
      - text: If she practised one more hour, her score would rise by 4 points.
        feedback: We never see her at two amounts of practice. She might gain 10 points, or none.
      - text: Students at 4 hours average 4 points more than those at 3.
        correct: true
        feedback: Yes. A slope compares the averages of groups.
      - text: Any student at 4 hours will score higher than she does.
        feedback: Neighbouring bells overlap a great deal, so many of those students score below her.

  - text: |
      ## What we ask of the errors

      The model takes the errors to be *independent and identically distributed* (i.i.d.) draws from
      a normal distribution, $N(0, \sigma^2)$.

      - **Independent:** knowing one student's error is no help in forecasting another's.
      - **Identically distributed:** every error comes from the same bell.

      In short, the errors are patternless. If a pattern is left once the line is taken away, the
      model has missed something.

  - question: which-break-iid
    prompt: Which of these would break the i.i.d. assumption?
    choices:
      - text: Friends revise together, and so share their misunderstandings.
        correct: true
        feedback: One friend's error now forecasts the other's, so they are not independent.
      - text: One student, by luck, scores two SDs above the line.
        feedback: A bell has tails. In a class of 80 you should expect a few errors that large.
      - text: Many more students practise 2 hours than practise 9.
        feedback: That is the distribution of $x$. The assumption is about the errors.
      - text: Scores vary far more among those who hardly practise.
        correct: true
        feedback: The bells now differ in width, so the errors are not identically distributed.

  - exercise: simulate-a-class
    title: Simulate a class
    prompt: |
      A model is a recipe for making data. Give each of the `n` students a new error from
      $N(0, 36)$, a normal distribution with mean 0 and *variance* 36. The generator's method is
      `rng.normal(loc, scale, size)`.
    code: |
      rng = np.random.default_rng(4)
      variance = 36
      new_errors = ______
      new_score = beta0 + beta1 * hours + new_errors
      print("SD of the errors:", np.std(new_errors))
    solution: rng.normal(0, np.sqrt(variance), n)
    checker: |
      drawn = np.asarray(new_errors)
      require(drawn.dtype.kind in "fiu" and np.isfinite(drawn).all(),
              "`new_errors` should hold numbers, with no NaN among them.")
      require(drawn.shape == (n,) and np.ptp(drawn) > 0,
              "Each of the `n` students needs an error of their own, in one flat array.")
      # Each bound is 4.5 standard errors wide.
      slack = 4.5 / np.sqrt(n)
      require(abs(drawn.std() - 6) < 4.3 * slack,
              f"The SD of your {n:,} errors is {drawn.std():.1f}, which does not go with a variance of 36.")
      require(abs(drawn.mean()) < 6 * slack,
              f"Your {n:,} errors average {drawn.mean():.1f}, and should be centred on zero.")
      within = [np.mean(drawn < cut) for cut in (-6, 0, 6)]
      tails = np.mean((drawn - drawn.mean())**4) / drawn.var()**2
      require(np.allclose(within, [0.1587, 0.5, 0.8413], 0, slack / 2) and tails > 3 - 5 * slack,
              "The errors have the right mean and SD, but not the shape of a normal distribution.")
      require(abs(np.corrcoef(drawn[1:], drawn[:-1])[0, 1]) < slack,
              "Each of your errors is correlated with the next. They should be independent draws.")
      require(not close(drawn, errors), "Those are the first class's errors. Draw new ones.")
      correct()
    retest: n, beta1 = 1200, 40.0
    hints:
      - "`loc` is the mean, and `size` is how many numbers to draw."
      - "`scale` is a standard deviation. How is that related to a variance?"
    mistakes:
      - answer: rng.normal(0, variance, n)
        feedback: These errors are far too wild. Mathematicians write the variance in $N(0, \sigma^2)$, but numpy's `scale` is the SD.
      - answer: rng.normal(0, np.sqrt(variance))
        feedback: That is one draw, shared by the whole class. It shifts the line and scatters nobody.
      - answer: np.full(n, rng.normal(0, np.sqrt(variance)))
        feedback: That copies one draw to everybody. Independent errors need a fresh draw each.
    alternatives:
      - 6 * rng.standard_normal(n)
      - np.random.normal(scale=variance**0.5, size=len(hours))
    explanation: >-
      The SD of your 80 errors is near 6, but not exactly 6: a sample only resembles its model.
      Simulating like this lets us test any method against a known truth, and we shall do it again
      and again.

  - text: |
      ## Where does x come from?

      Sometimes we choose $x$, as when a trial assigns doses. Often we only observe it, as with the
      market's return when we model a stock's. Being random is no problem in itself. It only means
      that the overall mean of $y$ is $\beta_0 + \beta_1 E[x]$.

      What matters is whether $x$ is tangled up with the error.

      - An **exogenous** $x$ is determined outside the model, not by its other variables. It tells
        you nothing about the error's mean: $E[\varepsilon \mid x] = 0$.
      - An **endogenous** $x$ is correlated with the error.

      Suppose that keen students both practise more *and* listen harder in class. Keenness is not in
      the model, so it sits in the error. Go back to the bells and turn on the switch: the fitted
      line gives practice the credit for keenness too.

      Let us build such a world, with a true slope of 2.

  - demo: hidden-keenness
    prompt: Run it, then take `keen` out of the line that makes `x` and run it again.
    code: |
      rng = np.random.default_rng(5)
      keen, free_time, luck = rng.normal(size=(3, 500))

      x = free_time + keen   # practice
      epsilon = keen + luck  # errors
      y = 1 + 2 * x + epsilon

      # Fit a line to the points.
      b1, b0 = np.polyfit(x, y, 1)
      residuals = y - (b0 + b1 * x)
      print(f"Fitted slope: {b1:.2f}")

  - text: |
      Two things there are easy to confuse. An **error** $\varepsilon$ is a point's distance from
      the *true* line, which real data never reveal. A **residual** $e$ is its distance from the
      *fitted* line, which we can always compute.

  - exercise: expose-endogeneity
    title: Catch the culprit
    prompt: |
      The example above, before any edit of yours, made `x`, `y`, `epsilon` and `residuals`. Compute the
      one correlation that shows `x` to be endogenous.
      `np.corrcoef(a, b)[0, 1]` is the correlation of `a` with `b`.
    code: |
      r = ______
      r
    solution: np.corrcoef(x, epsilon)[0, 1]
    check: [r]
    retest: keen = 0.5 * keen
    hints:
      - Reread the definition. An endogenous predictor is correlated with what?
      - You need the array that only a simulation can show you.
    mistakes:
      - answer: np.corrcoef(x, residuals)[0, 1]
        feedback: That is zero, but for rounding (an ending such as `e-16` means $\times 10^{-16}$). The fit always tilts until its residuals are uncorrelated with `x`, so they cannot reveal the problem.
        as_typed: true
      - answer: np.corrcoef(x, y)[0, 1]
        feedback: "`x` and `y` are correlated whenever there is a slope, endogenous or not."
    alternatives:
      - np.mean((x - x.mean()) * epsilon) / (x.std() * epsilon.std())
    explanation: >-
      The correlation is about 0.5, so high `x` tends to come with a high error. Now try
      `residuals` in its place, and press Run. An ending such as `e-16` means $\times 10^{-16}$, so
      what you see is zero, but for the computer's rounding.

  - question: clean-residuals
    prompt: >-
      A colleague fits a line to real data, just as we did, and finds that the residuals have zero
      correlation with $x$. What has she learned about exogeneity?
    choices:
      - text: That $x$ is exogenous, provided that her sample is large.
        feedback: Our sample of 500 has an endogenous $x$, and its residuals pass the same check.
      - text: That $x$ is endogenous, since real data are never so tidy.
        feedback: She would get zero with an exogenous $x$ too.
      - text: Nothing, since she would get that result with any data at all.
        correct: true
        feedback: >-
          Least squares with an intercept forces that zero, even when the slope is biased. The case for
          exogeneity has to come from knowing how the data arose.

  - text: |
      Was our fitted slope just unlucky? Repeat the study 1,000 times in each kind of world.

  - demo: slopes-in-two-worlds
    prompt: Raise `size` to 1000. Does more data cure the problem?
    alt: >-
      Two histograms of fitted slopes. With exogenous x they centre on the true slope of 2. With
      endogenous x they centre on 2.5 and do not reach 2.
    code: |
      size = 100
      rng = np.random.default_rng(2)
      shape = (3, 1000, size)
      free_time, keen, luck = rng.normal(size=shape)

      def slopes(x):
          y = 1 + 2 * x + keen + luck
          # One fit for each of the 1,000 rows.
          return fit_many(x, y).coef["x"]

      exogenous = slopes(free_time)
      endogenous = slopes(free_time + keen)
    fold: |
      both = np.r_[exogenous, endogenous]
      bins = np.histogram_bin_edges(both, 70)
      look = dict(histtype="stepfilled", alpha=0.8)
      plt.hist(exogenous, bins, label="Exogenous", **look)
      plt.hist(endogenous, bins, label="Endogenous", **look)
      plt.axvline(2, color="0.3", ls="--", label="Truth")
      plt.xlabel("Fitted slope")
      plt.ylabel("Number of studies")
      plt.figlegend(loc="outside upper center", ncols=3,
                    columnspacing=1)

  - text: |
      With an endogenous $x$ the slopes centre on 2.5, not 2. They are **biased**, and hardly a study
      comes near the truth. More data only makes you surer of
      the wrong number.

  - question: which-is-endogenous
    prompt: In which of these studies should you most fear that $x$ is endogenous?
    choices:
      - text: Recovery time against a dose that each patient's doctor chose.
        correct: true
        feedback: Sicker patients get larger doses, and sickness, which sits in the error, also slows recovery.
      - text: Recovery time against a dose that was set by rolling a die.
        feedback: This $x$ is random, but a die knows nothing about the patient. That makes it exogenous.
      - text: A spring's length against weights that you hang on it in a lab.
        feedback: You set the weights yourself, without regard to the measuring error.

  - text: |
      ## Recap

      - The line gives the **mean** of $y$ at each $x$. Its slope compares averages.
      - The model takes the errors to be independent draws from one bell, of width $\sigma$.
      - Errors are hidden. Residuals are what a fit leaves over.
      - If $x$ is correlated with the error, the fitted slope is biased, and the residuals can
        look perfect all the same.

      So far `np.polyfit` has found the line for us. How does it choose? That is
      [least squares](least-squares.html). Before you go, one question to answer in your own words.

  - written: advise-the-head-teacher
    title: In your own words
    prompt: >-
      A survey finds that pupils who take more hours of private tutoring get *lower* marks. The head
      teacher concludes that tutoring does harm. In three or four sentences, tell her what the slope
      does say, why it may mislead her, and what study would settle the matter.
    model_answer: >-
      The slope says that pupils with more tutoring average lower marks than pupils with less. It
      compares groups, and does not say what tutoring would do to any one pupil. Families tend to hire a
      tutor when a child is struggling, and that struggle sits in the error, so tutoring is endogenous
      and the slope is biased downward as a measure of its effect; neither a larger survey nor a look at
      the residuals would put that right. Giving out tutoring by lottery would make it exogenous, and the
      slope would then estimate its average effect.
