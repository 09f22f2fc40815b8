title: The matrix lab
aim: Rebuild a regression, its robust standard errors and its collinearity check from a few matrix products.
minutes: 60
setup: |
  import numpy as np
  import matplotlib.pyplot as plt
  from lab_core import fit_many, load, ols, plots, t_test, vif

  wages = load("wages")
  cars = load("mtcars")
cells:
  - text: |
      How much more do people with an extra year of school earn? A library will tell you in one line.
      In this lab you open the box, and rebuild what it does from a few matrix products.

      ## Warm-up

      Here are 50 simulated workers, with their hourly `wage`, and their years of education (`educ`,
      9 to 20) and experience (`exper`, 0 to 30). Their wages were made by the rule below, where $z$ is
      standard normal noise.

      $$\begin{aligned} \log(\text{wage}) = 1.5 &+ 0.08\,\text{educ} \\ &+ 0.02\,\text{exper} + 0.2z \end{aligned}$$

      Adding a small amount to a natural log multiplies what was logged: adding 0.02 multiplies the wage by
      $e^{0.02}$, a rise of about 2%.

  - demo: wage-warm-up
    prompt: Press **Run**. Then remove `+ exper` and run again. What happens to $R^2$?
    code: |
      fit = ols("log(wage) ~ educ + exper", wages)
      fit.summary()

  - question: read-the-education-slope
    prompt: With both predictors in the model, the coefficient of `educ` is 0.0741. What does it say?
    hints:
      - The outcome is a natural logarithm. What does adding that much to the log of a wage do to the wage?
    choices:
      - text: At equal experience, a year more of school goes with about 7 cents more an hour.
        feedback: The outcome is the *log* of the wage. Adding to a log multiplies the wage.
      - text: At equal experience, a year more of school goes with about 7.7% more pay.
        correct: true
        feedback: Yes, since $e^{0.0741} = 1.077$. In the same way, the true 0.08 means 8.3%.
      - text: A novice with a year more of school than a veteran can expect about 7.7% more pay.
        feedback: A coefficient compares workers who are *alike* in the other predictors. The veteran's experience counts too.
    explanation: >-
      We missed 0.08 by ordinary sampling noise. With 50 workers, 95% of estimates fall between 0.063
      and 0.097.

  - text: |
      ## All the coefficients at once

      Stack the data into a **design matrix** $X$, with a row for each worker and a column for each
      coefficient. The column of ones carries the intercept. All 50 equations then become one:
      $y = X\beta + \varepsilon$.

  - demo: design-matrix
    code: |
      wage = wages["wage"]
      y = np.log(wage)
      X = np.column_stack([
          np.ones(len(y)),
          wages["educ"],
          wages["exper"],
      ])
      print(X.shape)
      X[:4]

  - text: |
      Minimising the sum of squared residuals gives one formula for any number of predictors, so long as
      no column of $X$ can be made from the others by scaling and adding:

      $$b = (X^\top X)^{-1} X^\top y$$

      You need just three operations on matrices:

      - The **transpose** $A^\top$, written `A.T`, turns rows into columns.
      - The **product** $AB$, written `A @ B`, pairs each row of $A$ with each column of $B$, multiplies
        their elements and adds up. So $Xb$ holds every worker's fitted value.
      - The **inverse** $A^{-1}$, written `np.linalg.inv(A)`, undoes multiplying by $A$, as dividing does
        for a number.

  - exercise: ols-by-matrices
    title: Least squares in one line
    prompt: Compute the three coefficients from `X` and `y`. They should match those of the warm-up's model with both predictors.
    code: |
      b = ______
      b
    solution: np.linalg.solve(X.T @ X, X.T @ y)
    check: [b]
    retest: wages = wages[:40]
    hints:
      - Work from the inside out. $X^\top X$ should be 3 by 3, and $X^\top y$ should hold 3 numbers.
      - Every product in the formula is a matrix product, and the inverse applies to the first bracket only.
    mistakes:
      - answer: np.linalg.inv(X.T * X) * X.T * y
        feedback: "`*` multiplies element by element, and these shapes do not line up. The formula needs matrix products."
      - answer: np.linalg.inv(X.T @ X) * (X.T @ y)
        feedback: One `*` has slipped in, so you have a 3 by 3 table instead of 3 coefficients.
      - answer: (X.T @ X)**-1 @ X.T @ y
        feedback: "`**-1` and `1 / A` take the reciprocal of each element. A matrix inverse is a different thing."
      - answer: np.linalg.inv(X.T @ X) @ X.T @ wage
        feedback: The algebra is right, but you fitted the raw wage. The model is for its logarithm.
    alternatives:
      - np.linalg.inv(X.T @ X) @ X.T @ y
      - np.linalg.lstsq(X, y)[0]
    explanation: >-
      You get 1.5964, 0.0741 and 0.0196, just as the library did.

  - text: |
      ## What the fit leaves behind

      Could the residuals $e$ still hold some trace of education? If they did, you could lower the RSS by
      adjusting that coefficient. So at the minimum they must be **orthogonal** to every column of $X$:

      $$X^\top e = 0$$

  - exercise: orthogonal-residuals
    title: Nothing left to explain
    prompt: |
      Compute the residuals from `y`, `X` and `b`. Then finish `is_zero`, so that it gives one `True` if
      all of `v` is zero *but for rounding*, and `False` if not.
    code: |
      e = ______

      def is_zero(v):
          return ______

      e_orthogonal = is_zero(X.T @ e)
      # For contrast, y itself is not.
      y_orthogonal = is_zero(X.T @ y)
      print(X.T @ e)
      print(e_orthogonal, y_orthogonal)
    solution: [y - X @ b, "np.allclose(v, 0)"]
    check: [e]
    checker: |
      trials = [
          ([3e-13, -2e-14, 0], True), ([0, 0, 0], True), ([-2e-12, -1e-15, -4e-13], True),
          ([2, 0, 0], False), ([0, -3, 0], False), ([0, 0, 0.01], False),
          ([1, -1, 0], False), ([5, 5, 5], False),
      ]
      for v, truth in trials:
          said = is_zero(np.array(v, float))
          require(np.size(said) == 1, f"`is_zero` gives {np.size(said)} values for `{v}`, and should give one.")
          require(close(said, truth), f"`is_zero` gives `{said}` for `{v}`, and should give `{truth}`.")
      require(close(e_orthogonal, True), "`e_orthogonal` should be `True`.")
      require(close(y_orthogonal, False), "`y_orthogonal` should be `False`.")
      correct()
    retest: wages = wages[:40]
    hints:
      - One matrix product gives all 50 fitted values. A residual is positive for a worker who earns more than that.
      - Computers round, so ask whether each element is *tiny*. `np.allclose(a, b)` tests whether all of `a` is close to `b`.
    mistakes:
      - answer: [X @ b - y, "np.allclose(v, 0)"]
        feedback: These are orthogonal too, but their sign is reversed. A point above the fit should have a positive residual.
      - answer: ["y.reshape(-1, 1) - X @ b", "np.allclose(v, 0)"]
        feedback: A `(50, 1)` column minus a flat `(50,)` array broadcasts to a 50 by 50 table. Keep both flat.
      - answer: [y - X @ b, np.all(v == 0)]
        feedback: Your residuals are right, but look at the printed numbers. Rounding leaves them tiny, not exactly zero, so allow a tolerance.
        as_typed: true
      - answer: [y - X @ b, np.abs(v) < 1e-8]
        feedback: That gives a verdict for each element. Combine them into one, which is `True` only if every one is.
        as_typed: true
      - answer: [y - X * b, "np.allclose(v, 0)"]
        feedback: "`X * b` multiplies element by element, and leaves a 50 by 3 table. The fitted values are a matrix product."
    alternatives:
      - ["y - np.dot(X, b)", np.max(np.abs(v)) < 1e-6]
      - [fit.residuals, np.linalg.norm(v) < 1e-8]
    explanation: >-
      The column of ones makes the residuals sum to zero, and the others make them uncorrelated with
      each predictor. (Python writes $10^{-13}$ as `1e-13`, so what it printed is zero but for rounding.)
      That holds for any data, so it is no evidence that the model is right.

  - text: |
      In a model with an intercept, orthogonality splits the variation in $y$ cleanly in two, like the
      sides of a right triangle: the part that the fit explains, and the part that it leaves. The explained share is

      $$R^2 = 1 - \frac{\text{RSS}}{\text{TSS}}$$

      TSS, the total sum of squares, is what RSS would be if you predicted the mean for everybody.

  - exercise: r-squared-by-hand
    title: R² by hand
    prompt: Compute TSS for `y`, and see whether your $R^2$ matches the library's.
    code: |
      rss = e @ e
      tss = ______
      r_squared = 1 - rss / tss
      print(f"Yours:     {r_squared:.4f}")
      print(f"Library's: {fit.r_squared:.4f}")
    solution: np.sum((y - y.mean())**2)
    check: [tss, r_squared]
    retest: wages = wages[:40]
    hints:
      - What are the residuals of a model that predicts the same average value for every worker?
      - Treat those residuals just as the first line treats `e`.
    mistakes:
      - answer: np.sum(y**2)
        feedback: That measures distance from zero, which flatters the model. Measure from the best constant guess.
      - answer: np.var(y)
        feedback: A variance is an *average* square. RSS is a total, so TSS has to be one too.
      - answer: np.var(y, ddof=1)
        feedback: The sample variance has been divided by $n - 1$. TSS is the sum before any dividing.
      - answer: np.sum(y - y.mean())**2
        feedback: That adds first and squares afterwards, and distances from a mean add up to zero. Square inside the sum.
        as_typed: true
    alternatives:
      - len(y) * np.var(y)
      - y @ y - len(y) * y.mean()**2
    explanation: Education and experience account for 69% of the variation in log wages ($R^2 = 0.6896$).

  - text: |
      ## Why software avoids the inverse

      You can get $b$ by inverting $X^\top X$, by solving the equations $X^\top X b = X^\top y$, or
      from a routine made for least squares. On paper the three agree. In a computer they need not.

  - demo: three-ways-to-solve
    prompt: >-
      Powers of one variable make columns that are nearly alike, which magnifies rounding. Every true
      coefficient here is 1. Try other degrees.
    code: |
      degree = 9
      A = np.vander(np.linspace(0, 1, 50), degree + 1)
      target = A @ np.ones(degree + 1)
      AA, At = A.T @ A, A.T @ target
      ways = {
          "inv": np.linalg.inv(AA) @ At,
          "solve": np.linalg.solve(AA, At),
          "lstsq": np.linalg.lstsq(A, target)[0],
      }
      for way, found in ways.items():
          print(f"{way:6} error {abs(found - 1).max():.0e}")

  - text: |
      On such ill-conditioned data, `solve` usually does better than inverting. `lstsq`, which never forms $X^\top X$, beats both by far.

      ## Standard errors for unequal noise

      Now a new data set, $y = 1 + 3x + x z$, with $x$ and $z$ both standard normal. Its noise grows
      with the distance of $x$ from zero. From here on, `X`, `y` and `e` belong to these data.

  - demo: fan-data
    prompt: Which points do most to fix the slope? Are they the quiet ones or the noisy ones?
    alt: >-
      Two panels. The data follow a rising line, tightly in the middle and loosely at both ends. Their
      residuals fan out on both sides of zero, like a bow tie.
    code: |
      rng = np.random.default_rng(7)
      x, z = rng.normal(size=(2, 100))
      y = 1 + 3 * x + x * z

      X = np.column_stack([np.ones(len(x)), x])
      bread = np.linalg.inv(X.T @ X)
      e = y - X @ bread @ X.T @ y
    fold: |
      fig, (ax1, ax2) = plt.subplots(1, 2, figsize=(5.6, 3))
      ax1.scatter(x, y, s=14)
      ax1.plot(x, y - e, "C1", lw=1)
      ax1.set(xlabel="x", ylabel="y")
      ax2.axhline(0, color="C1", lw=1)
      ax2.scatter(x, e, s=14)
      ax2.set(xlabel="x", ylabel="Residual")

  - text: |
      The **covariance matrix** of $b$ has each coefficient's variance on its diagonal, so the standard errors
      are the roots of that diagonal. The classical one is $s^2 (X^\top X)^{-1}$. It gives every point the same variance, $s^2$. But here the noisiest points are
      the ones that steer the slope.

      The **sandwich** estimator lets each point speak for its own variance, through its squared
      residual. Two slices of bread enclose the meat, $M$:

      $$(X^\top X)^{-1} \, M \, (X^\top X)^{-1}$$

      $$M = \sum_i e_i^2 \, x_i x_i^\top$$

      Here $x_i$ is row $i$ of $X$, stood up as a column, so each term is a 2 by 2 matrix. This version
      is called HC0, for *heteroskedasticity-consistent*.

  - exercise: sandwich-meat
    title: Make the sandwich
    prompt: Compute the meat from `X` and `e`, with a loop or with matrix products.
    code: |
      meat = ______
      robust = bread @ meat @ bread

      s2 = e @ e / (len(e) - 2)
      classical = s2 * bread
      print(f"Classical SE: {classical[1, 1]**0.5:.3f}")
      print(f"HC0 SE:       {robust[1, 1]**0.5:.3f}")
    solution: X.T @ np.diag(e**2) @ X
    check: [meat]
    retest: z = z[::-1]
    hints:
      - Without the weights, $\sum_i x_i x_i^\top$ is just $X^\top X$. You need the same product with each row weighted.
      - "`np.diag(w)` puts weights on the diagonal of a square matrix, and `np.outer(row, row)` makes one term of the sum. Either can get you there."
    mistakes:
      - answer: X.T @ np.diag(e) @ X
        feedback: The residuals are not squared, so positive and negative ones cancel. Each weight stands for a variance.
      - answer: e @ e / (len(e) - 2) * X.T @ X
        feedback: One pooled $s^2$ for all the rows just gives back the classical answer. Each row needs its own weight.
      - answer: np.mean(e**2) * X.T @ X
        feedback: Averaging the squared residuals throws away *where* the large ones are. Keep one for each row.
      - answer: X.T @ np.outer(e, e) @ X
        feedback: That is zero, because $X^\top e = 0$. The outer product pairs every residual with every other; you want each with itself only.
        as_typed: true
      - answer: sum(r**2 * row @ row.T for r, row in zip(e, X))
        feedback: A row of `X` is flat, so `.T` does nothing to it and `row @ row.T` is one number. For the 2 by 2 term, use `np.outer`.
      - answer: np.zeros((2, 2)) + sum(r**2 * row @ row.T for r, row in zip(e, X))
        feedback: All four elements are the same, because `row @ row.T` is one number when the row is flat. For the 2 by 2 term, use `np.outer`.
    alternatives:
      - sum(r**2 * np.outer(row, row) for r, row in zip(e, X))
      - (X * e[:, None]).T @ (X * e[:, None])
    explanation: >-
      The robust standard error is 0.207, against the classical 0.104. The library's
      version is `ols("y ~ x", dict(x=x, y=y)).robust("HC0").se`.

  - text: |
      They disagree, so which is right? A 95% interval should catch the true slope of 3 in 95% of data
      sets. Let us make 1,000 and count.

  - demo: sandwich-coverage
    prompt: Try a `size` of 20, and of 400. Which methods does more data rescue?
    alt: >-
      Coverage of three kinds of 95% interval. The classical one falls far short of 95%, HC0 is a
      little short, and HC3 is closest.
    code: |
      size = 100
      rng = np.random.default_rng(2)
      xs, zs = rng.normal(size=(2, 1000, size))
      fits = fit_many(xs, 1 + 3 * xs + xs * zs)

      kinds = ["classical", "HC0", "HC3"]
      caught = [
          100 * fits.robust(kind).coverage("x", truth=3)
          for kind in kinds
      ]
    fold: |
      plt.figure(figsize=(5.6, 2.2))
      bars = plt.barh(kinds, caught, color=["C1", "C0", "C2"])
      plt.bar_label(bars, fmt="%.1f%%", padding=-48, color="w")
      plt.axvline(95, color="0.3", ls="--")
      plt.xlabel("Intervals that cover (%; dashes mark 95)")

  - text: |
      The classical interval covers only about 75% of the time, and more data does not help: it tends
      to 74%. HC0 is far better, but still falls short in small samples, because a fit pulls itself
      toward its points and so shrinks their residuals. These are the long-run rates, which a run of
      1,000 can miss by a point or two:

      | Points | Classical | HC0 | HC3 |
      |---|---|---|---|
      | 50 | 75% | 91% | 94% |
      | 100 | 75% | 93% | 94% |
      | 200 | 75% | 94% | 95% |

      HC1, HC2 and HC3 are small-sample corrections for that. HC3 replaces $e_i$ with
      $e_i / (1 - h_{ii})$, where $h_{ii}$ is the point's leverage. **When the observations are
      independent, make HC3 your default.** It is an approximation, which improves as the sample grows and is
      poorest where a few points have most of the leverage.

  - question: what-robust-errors-do
    prompt: You switch from classical to HC3 standard errors. What can change?
    choices:
      - text: The fitted line
        feedback: The sandwich is built *from* the least-squares fit, and leaves it where it was.
      - text: The p-values
        correct: true
        feedback: They come from the standard errors.
      - text: The widths of the confidence intervals
        correct: true
        feedback: They widen where the noisy points are far out, as here, and can narrow where those are in the middle.
      - text: Whether the test allows for autocorrelated errors
        feedback: The meat has no term that links two different points. HC estimators deal with unequal variance only. Clustered and Newey-West standard errors add such terms.

  - text: |
      ## Predictors that move together

      If two predictors nearly always rise together, how can the data tell which deserves the credit?
      That trouble is called **collinearity**.

  - explore: collinear-cloud
    title: A cloud of estimates
    prompt: >-
      Each blue dot is the pair of slopes from one study of 100 points, where both true slopes are 1.
      Slide the correlation between the two predictors. Does the cloud move, or only stretch?
    alt: >-
      A cloud of estimated slope pairs centred on the truth. As the predictors' correlation nears 1, it
      stretches along a falling diagonal. Side panels show one study's predictors, and the variance
      inflation factor, which climbs steeply near a correlation of 1.
    controls:
      r: {label: Correlation, min: 0, max: 0.95, step: 0.01, value: 0.85}
      seed: {label: New studies, button: true}
    code: |
      from functools import cache

      fig, parts = plt.subplot_mosaic(
          "AB;AC", figsize=(5.1, 3.7), width_ratios=[9, 4])
      main, pair, curve = (parts[key] for key in "ABC")
      main.set(xlim=(-0.5, 2.5), ylim=(-0.5, 2.5),
               xticks=[0, 1, 2], yticks=[0, 1, 2],
               xlabel="Estimate b₁", ylabel="Estimate b₂",
               title="300 studies")
      main.axhline(1, color="0.85", lw=1)
      main.axvline(1, color="0.85", lw=1)
      cloud, = main.plot([], [], "o", ms=4, mew=0, alpha=0.45)
      truth, = main.plot([], [], "C1+", ms=13, mew=2,
                         label="Truth")
      main.legend(loc="upper right", handletextpad=0)

      pair.set(xlim=(-4.6, 4.6), ylim=(-4.6, 4.6),
               xticks=[], yticks=[], xlabel="x₁", ylabel="x₂",
               title="One study")
      sample, = pair.plot([], [], "o", color="0.45",
                          ms=2.5, mew=0)

      rs = np.linspace(0, 0.96, 97)
      curve.plot(rs, 1 / (1 - rs**2), color="0.6", lw=1.3)
      curve.set(xlim=(-0.05, 1.05), ylim=(0, 13),
                xticks=[0, 0.5, 1], yticks=[1, 5, 10],
                xlabel="Correlation", ylabel="VIF")
      marker, = curve.plot([], [], "C1o", ms=7)

      @cache
      def studies(seed):
          """Fit on two unrelated predictors, w and u."""
          rng = np.random.default_rng(seed)
          draws = rng.normal(size=(300, 3, 100))
          draws -= draws.mean(axis=2, keepdims=True)
          sums = draws @ draws.transpose(0, 2, 1)
          misses = np.linalg.solve(sums[:, :2, :2],
                                   sums[:, :2, 2:])
          return draws[0, :2], misses[:, :, 0].T

      def draw(r, seed):
          # x1 is w, and x2 is a blend of w and u.
          (w, u), (miss_w, miss_u) = studies(seed)
          own = np.sqrt(1 - r**2)
          b2 = 1 + miss_u / own
          b1 = 1 + miss_w - r * miss_u / own

          cloud.set_data(b1, b2)
          truth.set_data([1], [1])
          sample.set_data(w, r * w + own * u)
          marker.set_data([r], [1 / own**2])
          return (f"VIF {1 / own**2:.1f}. The estimates b₁ "
                  f"average {b1.mean():.2f}, with an SD of "
                  f"{b1.std():.2f}.")

  - question: what-collinearity-does
    prompt: As the correlation goes from 0 to 0.95, what happens to the estimates of $\beta_1$?
    choices:
      - text: They are dragged toward zero, since $x_2$ takes some of the credit.
        feedback: In one study either slope may take too much. Watch their *average* as you slide.
      - text: They drift upward, since $x_1$ also stands in for $x_2$.
        feedback: That would happen if $x_2$ were left *out* of the model. Here it is in.
      - text: They stay centred on 1, but spread about three times as widely.
        correct: true
        feedback: Yes, their SD goes from 0.10 to 0.33. With both predictors in the model, collinearity costs precision and adds no bias.

  - text: |
      The **variance inflation factor** measures that cost. Regress predictor $x_j$ on all the *other
      predictors*, and let $R_j^2$ be the $R^2$ of that helper regression. Then, for independent errors of
      equal variance,

      $$\text{VIF}_j = \frac{1}{1 - R_j^2}$$

      $$\operatorname{Var}(b_j) = \frac{\sigma^2 \cdot \text{VIF}_j}{\sum_i (x_{ij} - \bar x_j)^2}$$

      Try it on 32 real cars, from *Motor Trend* (1974) by way of Henderson and Velleman (1981) and R.
      Big engines (`disp`) come with high weight (`wt`) and high power (`hp`).

  - exercise: variance-inflation
    title: Variance inflation
    prompt: |
      In the model `mpg ~ disp + wt + hp`, find the VIF of `disp`. The first blank is the formula of the
      helper regression.
    code: |
      helper = ols("______", cars)
      r2_disp = helper.r_squared
      vif_disp = ______
      print(f"R² = {r2_disp:.3f}, VIF = {vif_disp:.2f}")
    solution: [disp ~ wt + hp, 1 / (1 - r2_disp)]
    check: [r2_disp, vif_disp]
    retest: cars = cars[:24]
    hints:
      - The helper asks how well the other predictors can already predict this one. What goes on the left of the `~`?
      - "`1 - r2_disp` is the share of `disp` that is its own. The smaller that share, the larger the VIF should be."
    mistakes:
      - answer: [mpg ~ wt + hp, 1 / (1 - r2_disp)]
        feedback: You regressed the outcome on the other predictors. Collinearity is among the predictors alone, so `mpg` plays no part.
      - answer: [mpg ~ disp + wt + hp, 1 / (1 - r2_disp)]
        feedback: That is the main model. The helper has a *predictor* as its outcome.
      - answer: [disp ~ wt + hp, 1 / (1 - np.sqrt(r2_disp))]
        feedback: You used the correlation $R$ where the formula has its square.
      - answer: [disp ~ wt + hp, 1 / (1 - r2_disp**2)]
        feedback: "`r2_disp` is already squared."
      - answer: [disp ~ wt + hp, 1 - r2_disp]
        feedback: That is the share of `disp` that the others cannot explain. An inflation factor is never below 1.
      - answer: [disp ~ wt + hp + mpg, 1 / (1 - r2_disp)]
        feedback: Your helper includes `mpg`, the outcome. Collinearity is among the predictors alone.
    alternatives:
      - [disp ~ hp + wt, 'np.var(cars["disp"]) / np.var(helper.residuals)']
    explanation: >-
      The VIF is 7.32, so this slope's standard error is 2.7 times what it would be with unrelated
      predictors, given the same noise and the same spread of `disp`. Some books raise the alarm above 10, but that is only a convention. Sometimes the
      honest finding is that the data cannot separate two effects.

  - text: |
      ## The t-test is a regression

      Do manual cars use less fuel than automatics? You may know the two-sample t-test for that. But
      `am` is a **dummy variable**, 0 for automatic and 1 for manual, and nothing stops us from fitting
      a line to it. (That compares the two groups as they are. Manual cars here are also lighter, and
      [several predictors](several-predictors.html) can allow for such things.)

  - demo: two-groups-one-line
    alt: >-
      Fuel economy of 19 automatic and 13 manual cars, in two columns. The fitted line runs from the
      mean of one group up to the mean of the other.
    code: |
      am, mpg = cars["am"], cars["mpg"]
      automatic, manual = mpg[am == 0], mpg[am == 1]
      dummy_fit = ols("mpg ~ am", cars)
      gap = manual.mean() - automatic.mean()
      print(f"Gap between the means: {gap:.3f}")
      print(f"Slope of the line:     {dummy_fit.coef[1]:.3f}")
    fold: |
      plt.scatter(am, mpg, alpha=0.6)
      plt.plot(am, dummy_fit.fitted, "C1-D", ms=7)
      plt.xticks([0, 1], ["0: automatic", "1: manual"])
      plt.xlim(-0.4, 1.4)
      plt.xlabel("Transmission (am)")
      plt.ylabel("Fuel economy (mpg)")

  - exercise: t-test-as-regression
    title: Two tests, or one?
    prompt: |
      Set `equal_var` to `True` or `False`, so that the t-test assumes what the regression assumes. Then
      pick, from the array `dummy_fit.t`, the $t$ that tests the same gap.
    code: |
      test = t_test(automatic, manual, equal_var=______)
      test_t = test.t
      dummy_t = ______
      print(f"t-test: {test_t:.3f}, regression: {dummy_t:.3f}")
    solution: ["True", 'dummy_fit.t["am"]']
    check: [test_t, dummy_t]
    retest: |
      cars = cars[:28]
      cars["mpg"] = cars["mpg"] - 17
    hints:
      - How many values of $\sigma$ does the regression model have, one for each group or one for all?
      - "`dummy_fit.t` has an entry for each coefficient, by position or by name. Which coefficient is the gap between the groups?"
    mistakes:
      - answer: ["False", 'dummy_fit.t["am"]']
        feedback: That is Welch's test, which gives each group a variance of its own. A fine test, but not what the regression assumes.
      - answer: ["True", "dummy_fit.t[0]"]
        feedback: That is the intercept's $t$. It asks whether automatics average zero mpg.
      - answer: ["True", 'ols("mpg ~ I(1 - am)", cars).t[1]']
        feedback: That is the gap with the groups reversed. The dummy's slope is manual minus automatic, so leave its sign as it comes.
    alternatives:
      - ["True", "dummy_fit.coef[1] / dummy_fit.se[1]"]
    explanation: >-
      They agree up to sign: −4.106 and 4.106, both with $p = 0.000285$. The t-test takes automatic minus
      manual, and the dummy manual minus automatic. Welch's test gives −3.767; with groups of equal size,
      its $t$ would have matched too.

  - text: |
      ## Free play

      Back to the workers. Some things to try:

      - Does school pay more for the experienced? `educ * exper` adds their **interaction**. (The rule
        that made the data has none. Does the fit agree?)
      - Model `wage` instead of `log(wage)`. What happens to the residual plot?
      - Compare `mine.summary()` with `mine.robust("HC3").summary()`.

  - scratch: wages-free-play
    alt: The residuals of your model against its fitted values.
    code: |
      mine = ols("log(wage) ~ educ + exper", wages)
      plots.residuals_vs_fitted(mine)
      print("VIF:", np.round(vif(mine), 2))
      mine.summary()

  - text: |
      ## Recap

      - $b = (X^\top X)^{-1} X^\top y$ fits any number of predictors, and leaves residuals that are
        orthogonal to them all.
      - The sandwich repairs standard errors under unequal variance, without moving the line. For
        independent observations, use HC3.
      - Collinearity widens the spread of estimates, by a factor of $\sqrt{\text{VIF}}$, and does not bias them.
      - The equal-variance t-test is a regression on a dummy.

      All along we have minimised *squares*. Why? One answer is
      [maximum likelihood](maximum-likelihood.html). First, one question to answer in your own words.

  - written: two-wide-intervals
    title: In your own words
    prompt: >-
      In a survey of unrelated households, a slope's HC3 standard error is twice its classical one, and its
      VIF is 9. A colleague says: "Both show that the slope is biased. Drop the predictor that it is
      correlated with, and report the smaller standard error." In three or four sentences, say what each
      number does show, and what you would report.
    model_answer: >-
      Neither number is about bias. The gap between the standard errors suggests that the noise is larger
      at the points that steer the slope, so the classical one is too small; with independent households I
      would report HC3, beside the same estimate. A VIF of 9 says that the other predictors share most of this
      one's variation, which makes its classical standard error 3 times what it would be if they did not.
      Dropping one of them would narrow the interval, but if it matters for the outcome our slope would then take
      its credit, and that *is* a bias, so I would keep it and report the wide interval.
