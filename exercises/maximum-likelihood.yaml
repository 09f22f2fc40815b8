title: Maximum likelihood
aim: Reach the same line by asking what makes the data least surprising, and compare models by likelihood.
minutes: 35
setup: |
  import numpy as np
  import matplotlib.pyplot as plt
  from scipy.special import chdtrc
  from lab_core import fit_many, load, ols

  ads = load("advertising")
  x = ads["budget"]   # in $1,000s
  y = ads["sales"]    # in thousands of units
  n = len(x)
  cars = load("mtcars")

  # The height at e of a normal bell around 0.
  def density(e, sd):
      peak = 1 / np.sqrt(2 * np.pi * sd**2)
      return peak * np.exp(-e**2 / (2 * sd**2))

  # The chi-square area to the right of value.
  def chi2_tail(value, df):
      return chdtrc(df, value)
cells:
  - text: |
      Why do we *square* the residuals? Why not take their sizes, or their fourth powers? So far the
      only answer has been that it works. There is a deeper one, and it starts from the bell curves
      of [the model](the-model.html).

      Suppose that an advertising campaign sells 130 thousand units. Here are two rival models of
      what such campaigns sell. Under which is that result less surprising?

  - demo: two-rival-bells
    prompt: Give model B an SD of 40. Does that help it or hurt it? What about model A?
    alt: >-
      Two bell curves, centred on 120 and on 165. At the observed sales of 130, the first is high
      and the second is nearly zero.
    code: |
      seen = 130
      models = {  # mean, SD
          "A": (120, 15),
          "B": (165, 15),
      }

      for name, (mean, sd) in models.items():
          height = density(seen - mean, sd)
          print(f"Model {name}: density {height:.4f}")
    fold: |
      for name, (mean, sd) in models.items():
          axis = mean + sd * np.linspace(-4, 4, 200)
          bell = density(axis - mean, sd)
          plt.plot(axis, bell, label=f"Model {name}")
          plt.scatter(seen, density(seen - mean, sd))
      plt.axvline(seen, color="0.5", ls=":")
      plt.xlabel("Sales (1,000s of units)")
      plt.ylabel("Density")
      plt.legend()

  - text: |
      ## Scoring a model by the data

      The height of a bell at the observed value, its **density**, scores the model on that point.
      If the errors are independent, the score for a whole data set is the *product* of the heights.
      That product is the **likelihood**. It is usually tiny, so we work with its logarithm, $\ell$.

      Below, each of six of our simulated campaigns has its own bell, and a bar that shows its density. The map shows
      $\ell$ for every intercept and slope.

  - explore: climb-the-likelihood
    title: Climb the likelihood
    prompt: >-
      Drag the point on the map uphill, and watch the line and its bars. At the top, tune σ: why is the
      narrowest bell not the best?
    alt: >-
      Above, six campaigns and a line that carries a bell curve at each, with a bar for each point's
      density. Below, a contour map of the log-likelihood over intercept and slope: a long diagonal
      ridge with a single peak at the least-squares line.
    controls:
      intercept: {label: Intercept, min: -50, max: 70, step: 1, value: 45}
      slope: {label: Slope, min: 1.4, max: 3.4, step: 0.01, value: 2.25}
      spread: {label: Error SD σ, min: 6, max: 40, step: 0.5, value: 22}
    handles:
      - {label: Intercept and slope, x: intercept, y: slope, axes: 1}
    code: |
      from matplotlib.collections import PolyCollection

      few = np.argsort(x)[[4, 24, 38, 54, 72, 88]]
      px, py = x[few], y[few]
      design = np.c_[np.ones(6), px]
      top = np.linalg.lstsq(design, py)[0]
      least = np.sum((py - design @ top)**2)

      fig, (ax, hill) = plt.subplots(
          2, figsize=(5.2, 5.2), height_ratios=[5, 4])
      ax.set(xlim=(5, 120), ylim=(-200, 500),
             xlabel="Budget ($1,000s)", ylabel="Sales (1,000s)")
      bells = PolyCollection(
          [], facecolor=("C5", 0.3), edgecolor="C0", lw=0.8)
      ax.add_collection(bells)
      line, = ax.plot([], [], "C0", lw=1.5)
      bars, = ax.plot([], [], "C1", lw=3, solid_capstyle="butt")
      dots, = ax.plot([], [], "o", color="C1", ms=6, mec="white")

      hill.set(xlim=(-52, 72), ylim=(1.35, 3.45),
               xlabel="Intercept (1,000s of units)",
               ylabel="Slope (units/$)")
      levels = np.array([-40, -33, -29, -27, -25])
      rings = PolyCollection([], facecolor=("C0", 0.2), lw=0)
      hill.add_collection(rings)
      summit, = hill.plot([], [], "+", color="0.1", ms=9,
                          label="Peak")
      # The rings lie on top of each other.
      for deep, level in enumerate(levels, 1):
          hill.fill([], [], color=("C0", 1 - 0.8**deep), lw=0,
                    label=f"ℓ above −{-level}")
      fig.legend(*hill.get_legend_handles_labels(),
                 loc="outside lower center", ncols=3,
                 columnspacing=0.8, handlelength=1,
                 handletextpad=0.4)
      here, = hill.plot([], [], "o", color="C1", ms=7)

      # Each contour is an ellipse around the peak.
      turn = np.linspace(0, 2 * np.pi, 80)
      root = np.linalg.cholesky(np.linalg.inv(design.T @ design))
      ellipse = np.c_[np.cos(turn), np.sin(turn)] @ root.T
      z = np.linspace(-3, 3, 31)
      ends = np.array([5, 120])

      def draw(intercept, slope, spread):
          mean = intercept + slope * px
          heights = density(py - mean, spread)
          bell = 380 * density(z * spread, spread)
          bells.set_verts([np.c_[a + bell, m + z * spread]
                           for a, m in zip(px, mean)])
          line.set_data(ends, intercept + slope * ends)
          bars.set_data(
              np.c_[px, px + 380 * heights, px * np.nan].ravel(),
              py.repeat(3))
          dots.set_data(px, py)
          # Make room for the bells, 100 at a time.
          under = max(-30 - min(mean) + 3 * spread, 0)
          over = max(max(mean) + 3 * spread - 330, 0)
          ax.set_ylim(-30 - 100 * np.ceil(under / 100),
                      330 + 100 * np.ceil(over / 100))

          base = -3 * np.log(2 * np.pi * spread**2)
          room = 2 * spread**2 * (base - levels) - least
          rings.set_verts([top + r * ellipse
                           for r in np.sqrt(room.clip(0))])
          summit.set_data(top[:1], top[1:])
          here.set_data([intercept], [slope])

          rss = np.sum((py - mean)**2)
          now = base - rss / (2 * spread**2)
          best = -3 * (np.log(2 * np.pi * least / 6) + 1)
          return (f"ℓ = −{-now:.2f}, with RSS {rss:,.0f}. "
                  f"The highest possible ℓ is −{-best:.2f}.")

  - question: what-likelihood-is
    prompt: What does the height of that map tell you at a given intercept and slope?
    choices:
      - text: How probable it is that this line is the true one.
        feedback: That reverses the conditioning. Likelihood takes the line as given, and the map need not add up to 1.
      - text: What share of the points this line's bells contain.
        feedback: Every bell reaches every value. What varies is how *high* it is there.
      - text: The log density of our data, were this line true.
        correct: true
        feedback: Yes. The data stay fixed, and we view their density across the possible lines.

  - text: |
      ## The log-likelihood

      Take the log of each normal density and add them up. The $n$ exponents collect into something
      familiar:

      $$\ell = -\frac{n}{2} \log(2\pi\sigma^2) - \frac{\text{RSS}}{2\sigma^2}$$

      The second term punishes misses, and the first punishes wide bells.

  - exercise: write-the-log-likelihood
    title: Write the log-likelihood
    prompt: |
      Finish the function for all `n` campaigns, with budgets `x` and sales `y`.
      Use the formula, or work from `density(e, sigma)`, which
      gives the height of the bell for each residual. It must cope with a poor model as well as a good
      one.
    code: |
      def log_likelihood(b0, b1, sigma):
          e = y - (b0 + b1 * x)
          return ______

      good = log_likelihood(5, 2.5, 15)
      poor = log_likelihood(0, 2, 5)
      print(f"Good model {good:.1f}, poor model {poor:.1f}")
    solution: -n / 2 * np.log(2 * np.pi * sigma**2) - np.sum(e**2) / (2 * sigma**2)
    check: [good, poor]
    retest: ads = ads[:61]
    hints:
      - The log of a product is the sum of the logs. Which order of those steps keeps the numbers a sensible size?
      - In the formula, RSS comes from `e`, and $\pi$ is `np.pi`. Put brackets around the whole of a divisor.
    mistakes:
      - answer: np.log(np.prod(density(e, sigma)))
        feedback: Right on paper, but for the poor model the product is too small for a computer and rounds to 0. Take logs *before* you combine the points.
        as_typed: true
      - answer: -np.sum(e**2) / (2 * sigma**2)
        feedback: The term in $\log \sigma$ is missing. Without it, an ever wider bell would always score better.
      - answer: -n / 2 * np.log(2 * np.pi) - np.sum(e**2) / (2 * sigma**2)
        feedback: You kept the $2\pi$ but lost $\sigma$ from the logarithm. A wider bell has to be lower.
      - answer: np.sum(np.log(density(e, sigma**2)))
        feedback: You gave the variance where the SD belongs, so the bells are far too wide.
      - answer: np.sum(np.log(density(e, sd)))
        feedback: Your bells always have an SD of 15, as in the variable `sd` above. Use the function's own argument, `sigma`.
    alternatives:
      - np.sum(np.log(density(e, sigma)))
      - np.sum(-np.log(sigma) - 0.5 * np.log(2 * np.pi) - 0.5 * (e / sigma)**2)
    explanation: >-
      The good model's $\ell$ is far higher, that is, less negative. A log-likelihood means little
      alone. It is for comparing models of the same outcome, on the same rows.

  - question: positive-log-likelihood
    prompt: "True or false: a log-likelihood can be positive."
    hints:
      - What is `density(0, 0.1)`? Try it in any cell.
    choices:
      - text: "True"
        correct: true
        feedback: A density is not a probability. A narrow bell rises above 1, and then its log is positive.
      - text: "False"
        feedback: That would hold for probabilities, which cannot exceed 1. Must the *height* of a bell stay below 1?

  - text: |
      ## Finding the peak

      The **maximum-likelihood estimates** are the values at the top of the hill. A computer can climb
      to them without any calculus, with two small adjustments:

      - scipy's `minimize` only walks *down*hill.
      - It will try any number at all, but $\sigma$ must be positive. So we let it search over
        $\log \sigma$.

  - exercise: find-the-peak
    title: Let the computer climb
    prompt: |
      Using `log_likelihood`, give the optimiser something to minimise. Then recover the estimate of
      $\sigma$ from its result.
    code: |
      from scipy.optimize import minimize

      def objective(guess):
          b0, b1, log_sigma = guess
          return ______

      start = [1, 2, 3]
      found = minimize(objective, start, method="Nelder-Mead")
      b0_hat, b1_hat, last = found.x
      sigma_hat = ______
      print(f"{b0_hat:.3f}, {b1_hat:.3f}, σ = {sigma_hat:.3f}")
    solution: ["-log_likelihood(b0, b1, np.exp(log_sigma))", np.exp(last)]
    check: [b1_hat, sigma_hat]
    tolerance: 0.002
    checker: |
      b1, b0 = np.polyfit(x, y, 1)
      peak = np.log(np.std(y - b0 - b1 * x))
      heights = [objective(np.array([b0, b1, peak + step])) for step in (0, -0.1, 0.1)]
      require(heights[0] < min(heights[1:]),
              "Your objective is not lowest where its third number is the log of the best σ.")
      correct()
    retest: |
      ads = ads[:60]
      ads["sales"] = 1 + 2 * ads["budget"] + 0.3 * np.sin(np.arange(60))
    hints:
      - The top of a hill is the bottom of the same hill turned upside down.
      - "`log_likelihood` expects $\\sigma$ itself, but the optimiser deals in its log, both in `guess` and in `last`. What undoes a log?"
    mistakes:
      - answer: ["log_likelihood(b0, b1, np.exp(log_sigma))", np.exp(last)]
        feedback: You minimised $\ell$, so the optimiser ran off in search of the *worst* possible model.
      - answer:
          - -log_likelihood(b0, b1, np.exp(log_sigma))
          - np.sqrt(np.sum((y - b0_hat - b1_hat * x)**2) / (n - 2))
        feedback: That is $s$, with its divisor of $n - 2$. The likelihood peaks at a slightly different value, and the optimiser has found it.
      - answer: ["-log_likelihood(b0, b1, log_sigma)", np.exp(last)]
        feedback: Your objective uses the third number as $\sigma$ itself, where it can even go negative. Convert it there too.
      - answer: ["-log_likelihood(b0, b1, np.exp(log_sigma))", last]
        feedback: The search worked, but its third number is still $\log \sigma$.
      - answer: ["-log_likelihood(b0, b1, log_sigma)", last]
        feedback: You found the peak, but searched over $\sigma$ itself, which could have gone negative. Treat the third number as $\log \sigma$ in both blanks.
        as_typed: true
    alternatives:
      - - -2 * log_likelihood(b0, b1, np.e**log_sigma)
        - np.std(y - b0_hat - b1_hat * x)
    explanation: >-
      The peak is $\ell = -403.955$, at $\sigma = 13.744$. Do the intercept and slope look familiar?

  - demo: same-line-again
    prompt: Compare those with the results of least squares.
    code: |
      fit = ols("sales ~ budget", ads)
      rss = np.sum(fit.residuals**2)
      print("Least squares:", np.round(fit.coef, 3))
      print(f"Root of RSS/n:     {np.sqrt(rss / n):.3f}")
      print(f"Root of RSS/(n-2): {fit.sigma:.3f}")

  - text: |
      It is the same line. The coefficients enter $\ell$ only through $-\text{RSS}$, so the highest
      likelihood is the lowest RSS. That is one reason to square: **with independent normal errors of equal
      variance, least squares is maximum likelihood.** Other errors can give another line.

      The noise is another matter. The peak is at $\hat\sigma^2 = \text{RSS}/n$, while $s^2$ divides by
      $n - 2$. Which is right on average?

  - demo: variance-runs-low
    prompt: The true variance is 1. Try a `size` of 4, and of 100.
    code: |
      size = 10
      rng = np.random.default_rng(6)
      grid = np.linspace(0, 10, size)
      sums = fit_many(grid, rng.normal(size=(5000, size))).rss
      print(f"Mean RSS/n:     {sums.mean() / size:.2f}")
      print(f"Mean RSS/(n-2): {sums.mean() / (size - 2):.2f}")

  - question: likelihood-and-bias
    prompt: What does that simulation show about maximum-likelihood estimates?
    choices:
      - text: They are sometimes biased, and most of all when the sample is small.
        correct: true
        feedback: Yes. With 10 points, RSS/$n$ averages 0.80 of the true variance. The gap closes as $n$ grows.
      - text: They are always unbiased, and the gap is simulation noise.
        feedback: Change the seed, and the gap stays. An average of 5,000 does not wobble that much.
      - text: They are always too low, whatever is being estimated.
        feedback: In this model the slope is a maximum-likelihood estimate too, and it is unbiased.

  - text: |
      ## Is a bigger model better?

      Back to the 32 cars (*Motor Trend*, 1974, by way of Henderson and Velleman, 1981, and R). Does horsepower tell us anything about fuel
      economy that weight does not? Each fit knows the height of its own peak.

  - demo: two-peaks
    code: |
      l_small = ols("mpg ~ wt", cars).log_likelihood
      l_big = ols("mpg ~ wt + hp", cars).log_likelihood
      print(f"Weight alone:     {l_small:.2f}")
      print(f"Weight and power: {l_big:.2f}")

  - text: |
      The bigger model wins, but it could hardly lose: it can always copy the smaller one by setting
      the new slope to zero. The question is whether it wins by more than luck would give.

      The **likelihood-ratio statistic** is twice the gain in $\ell$. If the smaller model is
      right, errors and all, it roughly follows a $\chi^2$ distribution, with one degree of freedom for
      each parameter that was *added*.

  - exercise: likelihood-ratio
    title: Does horsepower earn its place?
    prompt: Compute the statistic from `l_small` and `l_big`, and give its degrees of freedom.
    code: |
      lr = ______
      df = ______
      p = chi2_tail(lr, df)
      print(f"LR = {lr:.2f}, p = {p:.2g}")
    solution: [2 * (l_big - l_small), "1"]
    check: [lr, df, p]
    retest: |
      cars = cars[:24]
      cars["mpg"] = cars["mpg"] / 100
    hints:
      - The log of a ratio is a difference of logs. A gain should come out positive.
      - List what each model estimates. What is on the second list and not on the first?
    mistakes:
      - answer: [l_big - l_small, "1"]
        feedback: That is the gain in $\ell$. It needs scaling before it follows a $\chi^2$ distribution.
      - answer: [2 * (l_small - l_big), "1"]
        feedback: The order is reversed. The bigger model never fits worse, so this statistic is never negative.
      - answer: [2 * (l_big - l_small), "2"]
        feedback: That counts both predictors, but weight is in both models.
      - answer: [2 * (l_big - l_small), "3"]
        feedback: That counts all of the bigger model's coefficients. Count only what the test is about.
      - answer: [2 * (l_big - l_small), "29"]
        feedback: Those are the residual degrees of freedom, as for a t-test. This test counts parameters.
      - answer: [l_big / l_small, "1"]
        feedback: These are already logs, and the log of a ratio is a *difference*.
    alternatives:
      - [-2 * l_small + 2 * l_big, 4 - 3]
    explanation: >-
      The statistic is 11.38, far past the 5% cut-off of 3.84. If the model's assumptions hold,
      horsepower adds something that weight does not.

  - text: |
      That $\chi^2$ distribution is a large-sample approximation. With 10 points, a 5% likelihood-ratio
      test of a line's one slope rejects a true null about 8.9% of the time; with 100 points, about 5.3%.

      For linear regression, the **F test** makes the same comparison without that approximation. It sets the
      fall in RSS, for each of the $q$ added coefficients, against the noise $s^2$ of the bigger model:

      $$F = \frac{(\text{RSS}_\text{small} - \text{RSS}_\text{big}) / q}{s^2_\text{big}}$$

      For horsepower, the library's `anova` of the two fits gives $F = 12.38$ and $p = 0.0015$. With one added coefficient, $F$ is just the square of its
      $t$. [Several predictors](several-predictors.html) takes this test further.

      Which should you use?

      - **If the errors are independent and normal, with equal variance**, and the model is otherwise right,
        the classical t and F tests are exact at any sample size. Prefer them to the $\chi^2$.
      - **If the variance may be unequal**, none of the three can be trusted, since all assume one $\sigma$.
        For independent observations, test with HC3 standard errors, as in [the matrix lab](matrix-lab.html).
      - Likelihood earns its keep in models other than ours, as for counts and yes-or-no outcomes.

  - scratch: likelihood-free-play
    prompt: >-
      Try other additions: `qsec` (quarter-mile time), `drat` (axle ratio), or `I(wt**2)`. Which earn
      their place? Change the degrees of freedom if you add two at once. (Try enough additions, and one
      will pass by luck. [Prediction](prediction.html) counts how often.)
    code: |
      before = ols("mpg ~ wt + hp", cars)
      after = ols("mpg ~ wt + hp + qsec", cars)
      lr = 2 * (after.log_likelihood - before.log_likelihood)
      print(f"LR = {lr:.2f}, p = {chi2_tail(lr, 1):.2g}")

  - text: |
      ## Recap

      - Likelihood is the density of the data, viewed across the values of the parameters.
      - Add log densities. A product of many raw ones is too small for a computer.
      - With independent normal errors of equal variance, its peak is the least-squares line, with $\hat\sigma^2 = \text{RSS}/n$, which
        runs a little low.
      - Twice the gain in $\ell$ tests a bigger model against one that lacks some of its terms, roughly. Under
        those same errors, $F$ does so exactly.

      You can now state the model, fit it, put error bars on it and check it. Next come several
      predictors, and what it means to hold the others constant. First, one question to answer in your
      own words.

  - written: why-we-square
    title: In your own words
    prompt: >-
      A friend says: "Least squares is maximum likelihood, so its line is the one most probably true,
      whatever the data." In three or four sentences, say when the two methods agree and why, and what the
      peak of the likelihood does mean.
    model_answer: >-
      They agree when the errors are independent and normal, with equal variance. The log-likelihood then
      depends on the coefficients only through $-\text{RSS}/(2\sigma^2)$, so its peak is where RSS is least;
      with other errors the likelihood has another form, and in general peaks at another line. The peak is
      the line under which our data have the highest density. That is not the probability that the line is
      true, and the best line of a wrong model is still wrong.
