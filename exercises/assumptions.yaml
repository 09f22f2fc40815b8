title: The four assumptions
aim: Break each assumption on purpose, learn what it looks like in the residuals, and measure the harm.
minutes: 55
setup: |
  import numpy as np
  import matplotlib.pyplot as plt
  from scipy.special import ndtri as normal_quantile
  from lab_core import fit_many, load, ols, plots

  curve = load("quadratic")
  x, y = curve["x"], curve["y"]
cells:
  - text: |
      A regression always prints an answer, whether or not it should be believed. Here is one for 100
      simulated points. Read it before you look at any picture: is $y$ related to $x$?

  - demo: a-null-result
    code: |
      straight = ols("y ~ x", curve)
      straight.summary()

  - text: |
      How to read a summary:

      | Look at | Here | It says |
      |---|---|---|
      | Intercept (SE) | 7.23 (0.56) | the line's height at $x = 0$ |
      | Slope (SE) | −0.007 (0.319) | a tilt far smaller than its own error |
      | $t$, $p$ | −0.023, 0.981 | no evidence of any tilt |
      | Residual SD, $s$ | 5.58 | the size of a typical miss |
      | $R^2$ | 0.000006 | next to nothing is explained |
      | Adjusted $R^2$ | −0.010 | $x$ explains less than a random column would, on average |
      | $F(1, 98)$ | 0.0005 | all slopes tested at once; with one slope it is $t^2$ |

      Adjusted $R^2$ charges a fee for each coefficient. With one predictor it is

      $$1 - (1 - R^2)\,\frac{n - 1}{n - 2}$$

  - question: what-a-large-p-shows
    prompt: What does $p = 0.981$ allow you to conclude?
    choices:
      - text: There is almost certainly no relationship between $x$ and $y$.
        feedback: The test looked for just one kind of relationship. Scroll down and see.
      - text: The data give no sign of a straight-line trend.
        correct: true
        feedback: Yes, and no more than that. Now look at the picture.
      - text: The model fits, since nothing significant was found.
        feedback: This p-value takes the model for granted. It does not test it.

  - text: |
      ## Linearity

      The first assumption is that the mean of $y$ really follows the line. To check it, look for a
      bend in the residuals.

  - demo: the-hidden-parabola
    alt: >-
      Three panels. The data form a clear U, through which the fitted line runs flat. The residuals
      show the same U against x, and again against the fitted values, which span only 7.21 to 7.25.
    fold: |
      fig, ax = plt.subplot_mosaic("AA;BC", figsize=(5.6, 4.8))
      ax["A"].scatter(x, y, s=14)
      ax["A"].plot(x, straight.fitted, "C1")
      ax["A"].set(xlabel="x", ylabel="y")
      plots.residuals_vs_predictor(straight, ax=ax["B"])
      plots.residuals_vs_fitted(straight, ax=ax["C"])

  - text: |
      The relationship could hardly be stronger! But the falling half cancels the rising half, so the
      best *line* is flat, and it leaves residuals from −7.3 to 11.3.

      Residuals against fitted values is the standard check. Here the fitted values span only 7.21 to
      7.25, so plot against $x$ as well.

  - exercise: repair-the-curve
    title: Repair the model
    prompt: |
      A regression must be linear in its *coefficients*, but its columns can be anything computed from
      `x`. Add the column that this model lacks.
    code: |
      column = ______
      data = dict(y=y, x=x, column=column)
      curved = ols("y ~ x + column", data)
      r2 = curved.r_squared
      print(f"R² = {r2:.3f}")
    solution: x**2
    check: [r2]
    retest: curve = curve[:70]
    hints:
      - What simple function of `x` has the shape that you saw in the residuals?
      - Python writes a power with two characters, and not as a calculator does.
    mistakes:
      - answer: x^2
        feedback: In Python `^` is not a power. It is an operation on the bits of whole numbers.
      - answer: y**2
        feedback: That uses the outcome to predict itself, which is no use for a new point. The bend is a function of the predictor.
      - answer: np.abs(x)
        feedback: A V is much better than a line, but these data have a rounded bottom.
      - answer: x**3
        feedback: A cube falls on one side of zero and rises on the other. These residuals rise on both.
      - answer: np.exp(x)
        feedback: That bends upward on the right alone. These residuals rise equally on both sides.
      - answer: y
        feedback: The outcome predicts itself perfectly, which is no use for a new point. The bend is a function of the predictor.
    alternatives:
      - x * x
      - np.square(x - x.mean())
    explanation: "$R^2$ leaps to 0.974. Inside a formula you can write the same thing as `y ~ x + I(x**2)`."

  - demo: half-a-parabola
    prompt: >-
      Those data were made as $y = 1 + 2x^2 + z$, where $z$ is standard normal noise. The flat fit
      needed $x$ to be symmetric about the bottom of the U. Here is the same rule for $x$ from 0 to 3.
    alt: >-
      Points on the rising half of a parabola, with a steep fitted line. The points lie above the line
      at both ends and below it in the middle.
    code: |
      rng = np.random.default_rng(1)
      half_x = np.linspace(0, 3, 100)
      half_y = 1 + 2 * half_x**2 + rng.normal(size=100)
      half = ols("y ~ x", {"x": half_x, "y": half_y})
    fold: |
      plt.scatter(half_x, half_y, s=14)
      plt.plot(half_x, half.fitted, "C1")
      plt.title(f"R² = {half.r_squared:.2f}")
      plt.xlabel("x")
      plt.ylabel("y")

  - question: high-r-squared
    prompt: This line has $R^2 = 0.91$ and a hugely significant slope. Which statement is right?
    choices:
      - text: So high an $R^2$ shows that a line is the right model.
        feedback: We know that the truth is a parabola. $R^2$ measures closeness, not shape.
      - text: Any curvature that remains is too small to matter.
        feedback: Near $x = 0$ the line predicts negative values, where the true mean is never below 1.
      - text: The line is systematically wrong, whatever its $R^2$.
        correct: true
        feedback: It is too low at both ends and too high in the middle. A plot shows that, and $R^2$ cannot.

  - text: |
      ## Independence

      The other three assumptions concern the errors. Breaking them can make the standard error lie.
      It leaves the slope **unbiased** on one condition, the **exogeneity** of [the model](the-model.html): each error must
      average zero whatever the values of $x$, at its own point and at all the others.

      To measure the harm, simulate a world whose true slope is zero, and count how often a 5% test
      cries wolf. That is the **type I error rate**, and it ought to be 5%.

      First, errors that remember. A hot day follows a hot day, pupils share a teacher, and a volunteer
      improves from trial to trial. In the simplest such model, each error keeps a share $\rho$ of the
      previous *error*, and adds a fresh shock. This is called **autocorrelation**.

  - exercise: errors-with-memory
    title: Errors with a memory
    prompt: |
      Build each error from the one before it, `rho` and the `shocks`. Then make `series`: a flat line at
      10, plus those errors in time order.
    code: |
      rng = np.random.default_rng(7)
      rho = 0.8
      shocks = rng.normal(size=100)
      errors = np.zeros(100)
      # Start at the long-run spread.
      errors[0] = shocks[0] / np.sqrt(1 - rho**2)
      for t in range(1, 100):
          errors[t] = ______
      series = 10 + ______
      lag = np.corrcoef(series[:-1], series[1:])[0, 1]
      print(f"Correlation with the day before: {lag:.2f}")
    solution: ["rho * errors[t - 1] + shocks[t]", errors]
    check: [errors, series]
    hints:
      - Today's error has two parts, one carried over from step `t - 1` and one that is new at step `t`.
      - What is carried over is yesterday's whole error, which holds a trace of every earlier shock.
    mistakes:
      - answer: ["rho * shocks[t - 1] + shocks[t]", errors]
        feedback: You carried over the last *shock*, so the memory lasts just one step. Carry over the last error.
      - answer: ["rho * errors[t - 1] + shocks[t]", rng.permutation(errors)]
        feedback: Shuffling keeps the values but destroys their order, and the dependence lives in the order.
      - answer: ["rho * errors[t - 1]", errors]
        feedback: With no fresh shock, the first error just fades away.
      - answer: ["rho * errors[t - 1] + shocks[t]", shocks]
        feedback: The errors are right, but your series uses the raw shocks, which are independent.
      - answer: ["rho * errors[t] + shocks[t]", errors]
        feedback: "`errors[t]` is still zero at that point, so nothing is carried over. Yesterday is one step earlier."
      - answer: ["rho * errors[t - 1] + shocks", errors]
        feedback: "`shocks` holds all 100 of them. Take only today's."
    alternatives:
      - ["shocks[t] + 0.8 * errors[t - 1]", errors.copy()]
    explanation: Each error is now much like its neighbour, so 100 points hold far less than 100 points' worth of news about a level or a trend.

  - demo: residuals-in-order
    prompt: The diagnostic is to plot the residuals in the order that they were observed. Neither series has any true trend.
    alt: >-
      Two series of residuals in time order. Independent errors jump back and forth across zero.
      Autocorrelated errors wander, with long runs on each side.
    code: |
      day = np.arange(100.0)
      independent = 10 + shocks
      autocorrelated = series
    fold: |
      fig, axes = plt.subplots(2, sharey=True, figsize=(5.6, 4.4))

      def panel(ax, y, kind):
          trend = ols("y ~ day", dict(y=y, day=day))
          plots.residuals_in_order(trend, ax)
          title = f"{kind}: slope's p = {trend.p[1]:.2g}"
          ax.set(title=title, xlabel="Day")

      panel(axes[0], independent, "Independent")
      panel(axes[1], autocorrelated, "Autocorrelated")

  - text: |
      The second series has a tiny p-value, because the line took part of its slow wander for a trend. Here is
      how often that happens in the long run, with 100 points. A simulation can miss these rates by a point or two.

      | Errors | $x$ | False alarms |
      |---|---|---|
      | independent | a steady trend | 5% |
      | $\rho = 0.8$ | a steady trend | **52%** |
      | $\rho = 0.8$ | drawn afresh each day | 5% |
      | $\rho = -0.5$ | a steady trend | 0.1% |
      | partly shared, in ten clusters | the same within a cluster | **43%** |

      So errors that resemble their neighbours inflate false alarms when $x$ is persistent *too*. Errors
      that alternate in sign have the opposite effect on a trend.

      There is a remedy. Take $\rho$ times yesterday from today, in both $y$ and $x$. The slope stays the
      same, and all that is left of each error is its fresh shock.

  - demo: subtract-the-memory
    prompt: Here are 2,000 series with $\rho = 0.8$ and no trend. What if your `guess` at $\rho$ is too low?
    code: |
      guess = 0.8

      def fresh(v):
          return v[1:] - guess * v[:-1]

      rng = np.random.default_rng(2)
      runs = rng.normal(size=(100, 2000))
      runs[0] /= np.sqrt(1 - 0.8**2)
      for t in range(1, 100):
          runs[t] += 0.8 * runs[t - 1]

      raw = fit_many(day, runs.T)
      cured = fit_many(fresh(day), fresh(runs).T)
      print("False alarms")
      print(f"Before: {raw.rejection_rate():.0%}")
      print(f"After:  {cured.rejection_rate():.0%}")

  - text: |
      The rate is back near 5%, but only because we knew the form of the memory, and its strength.
      [Influence and dependence](influence-and-dependence.html) treats false alarms without knowing either, by *Newey-West* standard errors for series and
      *clustered* ones for groups.

      One case is worse than a wrong standard error. If the predictor is *yesterday's outcome*, it holds
      yesterday's error, which today's error remembers. Exogeneity fails, and the slope itself is biased:
      with these errors, a true slope of zero is estimated at 0.77 on average.

      ## Normality

      If the errors are independent and normal, then for given $x$ the slope $b_1$ is exactly normal. If
      they have another shape, we lean on the central limit theorem. The slope is the true one plus a weighted sum
      of the errors, so it is *nearly* normal anyway, provided that there are many and that no few of them
      dominate the sum.

  - demo: three-histograms
    prompt: Back to the parabola, and its repaired model. Which of these looks like a bell?
    alt: Three histograms. x is flat, y is piled up at low values, and the residuals are roughly bell-shaped.
    code: |
      e = curved.residuals
      panels = dict(x=x, y=y, Residual=e)
    fold: |
      fig, axes = plt.subplots(1, 3, figsize=(5.6, 2.4))
      for ax, caption in zip(axes, panels):
          ax.hist(panels[caption], ec="white")
          ax.set_xlabel(caption)
      axes[0].set_ylabel("Count")

  - question: what-must-be-normal
    prompt: Suppose that the other assumptions hold. For the t-test of a slope to be exact, what has to be normally distributed?
    choices:
      - text: The errors
        correct: true
        feedback: Only those. Above, $x$ is flat and $y$ is lopsided, and yet the model is exactly right.
      - text: The outcome $y$, pooled over all $x$
        feedback: That histogram can have almost any shape. The model's bells are at each *fixed* $x$.
      - text: Both $x$ and $y$
        feedback: The model says nothing about how $x$ is distributed. It can be a grid, or just 0s and 1s.
      - text: The errors and $x$
        feedback: Half of that is right. You may even choose the values of $x$ yourself.

  - text: |
      A histogram hides the tails, where there are few points. A **Q-Q plot** shows them better. It
      plots the smallest residual against where the smallest of $n$ normal values should fall, then the
      second smallest, and so on. Normal errors give a roughly straight line.

      For the $i$th smallest, use the normal quantile at probability $(i - 0.5)/n$.

  - exercise: draw-a-qq-plot
    title: Draw a Q-Q plot
    prompt: |
      Compute both coordinates for the residuals `e`. The function `normal_quantile(p)` turns an array of
      probabilities into standard normal values.
    code: |
      n = len(e)
      i = np.arange(1, n + 1)
      expected = ______
      observed = ______

      plt.axline((0, 0), slope=np.std(e), color="C1", lw=1)
      plt.scatter(expected, observed, s=14)
      plt.xlabel("Normal quantile")
      plt.ylabel("Residual")
    solution: [normal_quantile((i - 0.5) / n), np.sort(e)]
    checker: |
      across, up = np.asarray(expected, object), np.asarray(observed, object)
      require(across.shape == up.shape == e.shape,
              f"`expected` and `observed` should each hold {len(e)} numbers, in a flat array.")
      ranks = np.arange(1, len(e) + 1)
      order = np.argsort(across)
      require(close(across[order], normal_quantile((ranks - 0.5) / len(e))),
              "`expected` does not hold the normal quantiles of the formula.")
      require(close(np.sort(up), np.sort(e)), "`observed` does not hold the residuals `e`.")
      require(close(up[order], np.sort(e)),
              "The residuals are not paired with the quantiles of the same rank.")
      correct()
    retest: curve = curve[:70]
    hints:
      - "`i` already counts from 1 to `n`. Turn those ranks into probabilities, and the probabilities into quantiles."
      - "`expected` runs from smallest to largest. Each residual has to be paired with the quantile of the same rank, and `np.sort` gives a sorted copy."
    mistakes:
      - answer: [normal_quantile((i - 0.5) / n), e]
        feedback: The residuals are still in their original order, so the plot is a cloud. Pair smallest with smallest.
      - answer: [normal_quantile((i - 0.5) / n), np.sort(y)]
        feedback: That is a Q-Q plot of `y`, which need not be normal. The assumption is about what the model leaves over.
      - answer: [normal_quantile(i / n), np.sort(e)]
        feedback: Your last probability is exactly 1, and its quantile is infinite. Stay strictly inside 0 and 1.
      - answer: ["normal_quantile(np.linspace(0, 1, n))", np.sort(e)]
        feedback: Your probabilities reach both 0 and 1, where the normal quantiles are infinite.
      - answer: [(i - 0.5) / n, np.sort(e)]
        feedback: Those are the probabilities. They still have to become normal values.
    alternatives:
      - ["-normal_quantile(1 - (2 * i - 1) / (2 * n))", sorted(e)]
    explanation: Close to straight, as it should be. Skewed errors would bend it into a bow, and heavy tails into an S.

  - text: |
      How much harm does skew do? Less than you may have been told. With exponential errors, which are
      very lopsided, and evenly spaced $x$, a two-sided test's false-alarm rate stays near 5% even with 10 points.

      To do damage we need a lopsided $x$ as well. So put nine points at $x = 0$ and a lone
      one at $x = 1$. The slope then hangs on one error, and there is nothing to average.

  - exercise: false-alarms-from-skew
    title: Count the false alarms
    prompt: |
      Measure the type I error rate of a 5% test. Choose the true slope, say which generator each
      sample draws from, and compute the rate as a share of 1. `fit_many` fits all the samples at once, so `p`
      holds 2,000 p-values.
    code: |
      rng = np.random.default_rng(0)
      lone = np.array([0.0] * 9 + [1.0])
      true_slope = ______

      def one_sample():
          skewed = ______.exponential(size=10) - 1
          return true_slope * lone + skewed

      studies = [one_sample() for _ in range(2000)]
      p = fit_many(lone, studies).p["x"]
      rate = ______
      rate
    solution: ["0", rng, np.mean(p < 0.05)]
    check: [true_slope, rate]
    tolerance: 0.025
    checker: |
      require(true_slope == 0, "A false alarm needs a world with no slope at all.")
      samples = np.asarray(studies)
      require(np.mean(samples < samples.mean()) > 0.6, "The errors in `studies` are not skewed to the right.")
      rejected = fit_many(np.arange(10) == 9, samples).p["x"] < 0.05
      require(abs(rate - rejected.mean()) < 1e-9,
              "`rate` is not the share of your `studies` that a two-sided 5% test rejects.")
      correct()
    hints:
      - A type I error is rejecting the null hypothesis when it is *true*. What is the slope in that world?
      - Each call has to draw *new* numbers, so carry on with a generator that already exists.
      - A comparison gives an array of `True` and `False`, and the mean of that array is a share.
    mistakes:
      - answer: ["0", rng, np.mean(p > 0.05)]
        feedback: That is how often the test does *not* reject. Which p-values count as significant?
      - answer: ["1", rng, np.mean(p < 0.05)]
        feedback: With a real slope, rejecting is the right call, so you have measured power. For false alarms the null must be true.
      - answer: ["0", np.random.default_rng(1), np.mean(p < 0.05)]
        feedback: Seeding afresh inside the function makes the same sample 2,000 times, so the rate can only be 0 or 1. Seed once, outside.
        as_typed: true
      - answer: ["0", rng, np.sum(p < 0.05)]
        feedback: That is the *number* of false alarms. What share of the 2,000 is it?
      - answer: ["0", np.random.default_rng(0), np.mean(p < 0.05)]
        feedback: A new generator with the same seed makes the same sample on every call, so the rate can only be 0 or 1. Use the one that already exists.
        as_typed: true
    alternatives:
      - ["0.0", np.random, (p <= 0.05).sum() / len(p)]
    explanation: >-
      About 7% instead of 5%, and nearly all from slopes that are too high. Stricter tests suffer more:
      a 1% test rejects 3.6% of the time. With 100 points the 5% test is back near 5%, but only by luck:
      the lone point still dominates, and the alarms are still all on one side.

  - text: |
      A large sample protects the test of a slope, provided that no point dominates. It does **not**
      protect a prediction interval, which is about a single error. With these skewed errors and 100
      evenly spaced points, a 99% PI covers only 97%.

      ## Constant variance

      The last assumption is that every bell has the same width. Its failure is called
      **heteroskedasticity**, and it often shows as a funnel in the residuals.

  - demo: a-funnel
    alt: Residuals against fitted values. They are tight on the left and spread out to the right, like a funnel.
    code: |
      rng = np.random.default_rng(4)
      area = np.linspace(1, 10, 100)
      cost = 5 + 3 * area + area * rng.normal(size=100)
      funnel = ols("cost ~ area", {"cost": cost, "area": area})
      plots.residuals_vs_fitted(funnel)

  - exercise: false-alarms-from-spread
    title: Turn up the noise at one end
    prompt: |
      Each row of `z` is one sample of standard normal noise. Rescale it so that the errors have the given
      `variance` at each point of the grid. The true slope is zero, so `noise` is the whole outcome.
    code: |
      rng = np.random.default_rng(4)
      grid = np.linspace(-3, 3, 100)
      variance = np.exp(2 * grid)
      z = rng.normal(size=(1000, 100))
      noise = ______

      alarm_rate = fit_many(grid, noise).rejection_rate()
      print(f"False alarms: {alarm_rate:.1%}")
    solution: np.sqrt(variance) * z
    check: ["np.array(noise)[0]", alarm_rate]
    hints:
      - What do you do to a standard normal value to give it an SD of 3? numpy will do the same to every row.
      - You are given variances, and a scale is a standard deviation.
    mistakes:
      - answer: grid + z
        feedback: Adding `grid` makes a true slope, and leaves the spread the same everywhere. Spread comes from multiplying.
      - answer: np.sqrt(variance) + z
        feedback: Adding the SD moves the errors' mean. To change their spread, scale them.
      - answer: variance + z
        feedback: Adding shifts the errors without spreading them. Scale them instead, and think about by what.
      - answer: variance * z
        feedback: You used the variance as the SD, so the noise has the *square* of the variance that was asked for.
      - answer: z / np.sqrt(variance)
        feedback: Dividing makes the noise *smallest* where the variance should be largest.
      - answer: rng.normal(0, np.sqrt(variance), size=(1000, 100))
        feedback: These have the right spread, but they are new draws. Rescale the `z` that you were given.
    alternatives:
      - z * np.exp(grid)
    explanation: >-
      About 19%, nearly four times what was promised. The noisiest points are far from $\bar x$, where
      they have most leverage, but $s$ averages the noise over all points alike.

  - text: |
      ## Break them by degrees

      Now see them side by side, again with no true trend. The bars compare the classical test with one that uses **robust**
      (HC3) standard errors, whose basic form you will build in [the matrix lab](matrix-lab.html).

  - explore: break-an-assumption
    title: The damage, and its fingerprint
    prompt: >-
      Pick a fault and turn it up. Which plot gives it away first? Which faults does the robust test
      repair?
    alt: >-
      Four panels: one sample's residuals against x, each residual against the one before, a Q-Q plot,
      and bars for the false-alarm rates of the classical and robust tests beside a line at 5%.
    controls:
      fault:
        label: Fault
        options: [Noisy end, Noisy middle, Dependence, Skew, Curvature]
      strength: {label: Strength, min: 0, max: 1, step: 0.05, value: 0.5}
      seed: {label: New sample, button: true}
    code: |
      from scipy.special import stdtrit

      # 2,000 samples, one a column; the true slope is 0.
      rng = np.random.default_rng(0)
      normal = rng.normal(size=(100, 2000))
      skewed = rng.exponential(size=(100, 2000)) - 1
      xs = np.linspace(-3, 3, 100)
      sxx = xs @ xs
      weights = xs / sxx
      hc3 = (weights / (1 - 1 / 100 - xs**2 / sxx))**2
      cut = stdtrit(98, 0.975)**2
      quantiles = normal_quantile(np.arange(0.5, 100) / 100)

      def outcomes(fault, k):
          at = xs[:, None]
          if fault == "Noisy end":
              return np.exp(k * at) * normal
          if fault == "Noisy middle":
              return (3 - k * abs(at)) * normal
          if fault == "Skew":
              return np.sqrt(1 - k) * normal + k**0.5 * skewed
          if fault == "Curvature":
              return 2 * (k * at)**2 + normal
          rho, ys = 0.8 * k, normal.copy()
          ys[0] /= np.sqrt(1 - rho**2)
          for t in range(1, 100):
              ys[t] += rho * ys[t - 1]
          return ys

      fig, axes = plt.subplots(2, 2, figsize=(5.1, 4.6))
      (order, lagged), (qq, rates) = axes
      span, ticks = (-4.6, 4.6), [-3, 0, 3]
      for ax, across, up in [
          (order, "x (in time order)", "Residual (SDs)"),
          (lagged, "Previous residual", "Residual (SDs)"),
          (qq, "Normal quantile", "Sorted (SDs)"),
      ]:
          ax.set(xlim=span if ax is lagged else (-3.3, 3.3),
                 ylim=span, xticks=ticks, yticks=ticks,
                 xlabel=across, ylabel=up)
          ax.axline((0, 0), slope=int(ax is qq),
                    color="0.55", lw=1)
      dots = [ax.plot([], [], "o", ms=3.5, mew=0, alpha=0.8)[0]
              for ax in (order, lagged, qq)]
      bars = rates.bar(["Classical", "Robust"], [0, 0],
                       width=0.6, color=["C1", "C2"])
      rates.set(xlim=(-0.6, 1.6), ylim=(0, 58),
                yticks=[5, 20, 35, 50], xlabel="Test",
                ylabel="False alarms (%)")
      promise, = rates.plot([], [], "--", color="0.2", lw=1)

      def draw(fault, strength, seed):
          e = outcomes(fault, strength)
          slopes = np.einsum("j,jk", weights, e)
          e -= e.mean(axis=0)
          e -= xs[:, None] * slopes
          one = e[:, seed % 2000] / e[:, seed % 2000].std()
          e *= e
          variances = [e.sum(axis=0) / 98 / sxx,
                       np.einsum("j,jk", hc3, e)]
          shares = [100 * np.mean(slopes**2 > cut * v)
                    for v in variances]

          beyond = np.sum(abs(one) > 4.4)
          one = one.clip(-4.4, 4.4)
          dots[0].set_data(xs, one)
          dots[1].set_data(one[:-1], one[1:])
          dots[2].set_data(quantiles, np.sort(one))
          for bar, share in zip(bars, shares):
              bar.set_height(share)
          promise.set_data([-0.6, 1.6], [5, 5])
          return ("False alarms in 2,000 samples: classical "
                  f"{shares[0]:.1f}%, robust {shares[1]:.1f}%. "
                  "Both promise 5%."
                  + " Any point beyond the scale is drawn at its edge."
                  * int(beyond > 0))

  - question: which-faults-inflate
    prompt: At full strength, which faults make the *classical* test raise far too many false alarms?
    choices:
      - text: Noisy end
        correct: true
        feedback: About 19%, and the robust test brings it back to 5%.
      - text: Noisy middle
        feedback: This one errs the other way. The noise is where it cannot tilt the line, so the test almost never rejects.
      - text: Dependence
        correct: true
        feedback: About 52%, and the robust test is no help. It takes Newey-West standard errors.
      - text: Skew
        feedback: It bends the Q-Q plot, but with 100 evenly spaced points the rate stays near 5%.
    explanation: >-
      Unequal variance cuts both ways: what matters is whether the noise is far from $\bar x$ or near
      it. A variance that rises in a straight line across a symmetric $x$ does neither, and the rate
      stays at 5%.

  - text: |
      Curvature raises no false alarms here, where the bend is symmetric and so tilts nothing. It is
      counted as noise, so the test goes blind, as it did at the top of this page.

      Now set the strength to zero and look through a few samples. Even perfect data show bumps and
      stragglers, so do not read too much into any one plot.

      The assumptions are about *errors*, and we only ever see residuals. Those are slightly correlated
      and unequally spread even when the model is exactly right: with 10 evenly spaced points, their
      variances run from $0.65\sigma^2$ to $0.90\sigma^2$.

  - question: clean-plots
    prompt: All your diagnostic plots look clean. What have you established?
    choices:
      - text: That the four assumptions hold.
        feedback: A plot can expose a violation, but a mild one, or clustering that you did not plot, can hide.
      - text: That no fault was large enough to show in those plots.
        correct: true
        feedback: Yes. Plots can expose violations, and can never verify assumptions.
      - text: That the slope is at least unbiased.
        feedback: An endogenous $x$ biases the slope, and can leave the plots looking perfect.

  - text: |
      ## Recap

      - **Linearity.** Look for a bend in the residuals. If there is one, the line answers the wrong
        question.
      - **Independence.** Look for runs in time order. False alarms soar if $x$ is persistent too.
        Model the memory, or use Newey-West or clustered standard errors.
      - **Normality.** Look for a bent Q-Q plot. Prediction intervals suffer; tests seldom do, unless a
        few points dominate.
      - **Constant variance.** Look for a funnel. Standard errors may be too small, or too large.
      - Beneath all four lies **exogeneity**. Without it the slope itself is biased, and no plot of
        residuals can vouch for it.

      How can a standard error be robust to unequal variance? You will build one in
      [the matrix lab](matrix-lab.html). First, one question to answer in your own words.

  - written: review-a-trend
    title: In your own words
    prompt: >-
      A colleague regresses 100 days of a shop's takings on the day's number, and reports a highly
      significant upward trend. Her Q-Q plot is straight, so she says that the assumptions hold. In time
      order, her residuals stay above zero for weeks and then below it for weeks. In three or four
      sentences, say what you doubt, what may still be sound, and what she should do.
    model_answer: >-
      A straight Q-Q plot speaks only to normality. The long runs suggest autocorrelated errors (or a bend
      that the line has missed), and since the day's number is persistent too, her standard error is
      probably far too small, so the trend may be a false alarm. If the line is the right shape and the day
      is exogenous, her slope is still unbiased, only much less precise than she thinks. She should look for
      a bend or a season, then allow for the memory, by subtracting it or with Newey-West standard errors;
      HC3 would not help.
