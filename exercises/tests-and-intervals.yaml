title: Tests and intervals
aim: Put error bars on a slope, a mean and a prediction, and say exactly what each one promises.
minutes: 45
setup: |
  import numpy as np
  import matplotlib.pyplot as plt
  from scipy.special import stdtr, stdtrit
  from lab_core import load, ols

  ads = load("advertising")
  x = ads["budget"]   # in $1,000s
  y = ads["sales"]    # in thousands of units
  n = len(x)
  fit = ols("sales ~ budget", ads)
  budget_label = "Budget ($1,000s)"
  sales_label = "Sales (1,000s of units)"

  cars = load("mtcars")

  def t_cdf(t, df):  # the area to the left of t
      return stdtr(df, t)

  def t_quantile(area, df):  # the inverse of t_cdf
      return stdtrit(df, area)

  def show_bands(fit, name, xs, ys, grid):
      ci = fit.predict({name: grid}, interval="confidence")
      pi = fit.predict({name: grid}, interval="prediction")
      plt.fill_between(grid, ci["lower"], ci["upper"],
                       color="C5", alpha=0.5, lw=0,
                       label="95% CI for the mean")
      plt.plot(grid, ci["fit"], lw=1)
      plt.plot(grid, pi["lower"], "C1--", label="95% PI")
      plt.plot(grid, pi["upper"], "C1--")
      plt.scatter(xs, ys, s=12, color="0.45")
      plt.legend()
cells:
  - text: |
      Our 100 simulated advertising campaigns gave a slope of 2.57. Had the company run another 100,
      chance would have given a different line. How different? With a simulation we can simply look.

  - demo: many-possible-lines
    prompt: Each line is fitted to a new sample of `size` campaigns. Where do they agree best? Try 100.
    alt: >-
      Forty lines, each fitted to a different simulated sample. They bunch around the dashed true
      line in the middle, and fan out at both ends.
    code: |
      size = 6
      rng = np.random.default_rng(3)
      budgets = np.linspace(30, 80, size)
      lines = []
      for study in range(40):
          sold = rng.normal(5 + 2.5 * budgets, 15)
          lines.append(np.polyfit(budgets, sold, 1))
    fold: |
      ends = np.array([0, 110])
      for b in lines:
          line = np.polyval(b, ends)
          plt.plot(ends, line, "C0", lw=1, alpha=0.3)
      plt.plot(ends, 5 + 2.5 * ends, "C1--", label="Truth")
      plt.xlabel(budget_label)
      plt.ylabel(sales_label)
      plt.legend()

  - text: |
      ## How noisy are the data?

      In real life we get one sample, and must judge that wobble from the inside. The wobble comes
      from the errors, so first we estimate their SD, $\sigma$, from the residuals:

      $$s^2 = \frac{\text{RSS}}{n - 2}$$

      Why $n - 2$? The line was chosen to hug these very points, so the residuals run smaller than
      the errors. Fitting two coefficients uses up two **degrees of freedom**. Through just two
      points, a line would fit perfectly and tell you nothing about the noise.

  - exercise: estimate-the-noise
    title: Estimate the noise
    prompt: Compute $s$ for the `n` campaigns, from their residuals.
    code: |
      e = fit.residuals
      s = ______
      s
    solution: np.sqrt(np.sum(e**2) / (n - 2))
    check: [s]
    retest: ads = ads[:60]
    hints:
      - Start with RSS, and share it among the degrees of freedom.
      - The formula gives $s^2$, and you are asked for $s$.
    mistakes:
      - answer: np.std(e)
        feedback: That divides by $n$, as `np.std` does by default, and so runs low. The fit used up some degrees of freedom.
      - answer: np.std(e, ddof=1)
        feedback: Dividing by $n - 1$ allows for one estimate, a mean. How many did the line need?
      - answer: np.sum(e**2) / (n - 2)
        feedback: That is the variance, in squared units. One step remains.
    alternatives:
      - np.std(e, ddof=2)
      - fit.sigma
    explanation: >-
      $s = 13.88$, so a typical campaign misses the line by about 14 thousand units. The true
      $\sigma$ is 15.

  - text: |
      ## Could the slope be zero?

      The **standard error** of the slope estimates its SD over repeated samples:

      $$\text{SE}(b_1) = \frac{s}{\sqrt{S_{xx}}}$$

      As before, $S_{xx} = \sum (x_i - \bar x)^2$. Less noise, more points and a wider spread of $x$
      all steady the line.

      Let us try real data: 32 cars tested by *Motor Trend* in 1974, which reach us by way of
      Henderson and Velleman (1981) and R. Their weight, `wt`, is in thousands of pounds.

  - demo: cars-and-weight
    alt: Fuel economy against weight for 32 cars. It falls steeply as weight rises.
    code: |
      wt, mpg = cars["wt"], cars["mpg"]
      car_fit = ols("mpg ~ wt", cars)
      print("Intercept, slope:", np.round(car_fit.coef, 3))
      print(f"s = {car_fit.sigma:.3f}")
      print(f"R² = {car_fit.r_squared:.3f}")
    fold: |
      plt.scatter(wt, mpg)
      plt.plot(wt, car_fit.fitted, "C1")
      plt.xlabel("Weight (1,000 lb)")
      plt.ylabel("Fuel economy (mpg)")

  - text: |
      Each extra 1,000 lb goes with 5.3 fewer miles per gallon. Could chance alone do that? Count how
      many standard errors the slope is from zero:

      $$t = \frac{b_1}{\text{SE}(b_1)}$$

      If the true slope were zero (the **null hypothesis**), and the errors were as [the model](the-model.html)
      says, $t$ would follow a t distribution with $n - 2$ degrees of freedom. The **p-value** is the
      chance, in that world, of a $t$ at least as far from zero as ours, *in either direction*.

      Every test and interval in this lesson takes that model for granted.

  - exercise: test-the-slope
    title: Test the slope
    prompt: |
      Compute $t$ and its two-sided p-value, in a way that works for a slope of either sign.
      `t_cdf(value, df)` gives the area under the
      t distribution to the *left* of `value`.
    code: |
      slope = car_fit.coef["wt"]
      noise = car_fit.sigma  # this is s
      sxx = np.sum((wt - wt.mean())**2)
      df = len(wt) - 2
      t = ______
      p = ______
      print(f"t = {t:.2f}, p = {p:.2g}")
    solution: [slope / (noise / np.sqrt(sxx)), "2 * t_cdf(-abs(t), df)"]
    check: [t, p]
    relative_tolerance: 1e-4
    retest: |
      cars = cars[:20]
      cars["wt"] = 7 - cars["wt"]
    hints:
      - Build the standard error from `noise` and `sxx` first. Mind your brackets when you divide by it.
      - Sketch the bell and shade both tails beyond your $t$. The two shaded areas are equal, and `t_cdf` can give you the left one, which ends at $-|t|$.
    mistakes:
      - answer: [slope / (noise / np.sqrt(sxx)), "t_cdf(-abs(t), df)"]
        feedback: That is one tail. A slope as steep in the other direction would be just as surprising.
      - answer: [slope / noise, "2 * t_cdf(-abs(t), df)"]
        feedback: You divided by $s$, the scatter of single cars. The slope has a standard error of its own.
      - answer: [slope / (noise / np.sqrt(sxx)), "2 * (1 - t_cdf(t, df))"]
        feedback: A probability cannot exceed 1. This $t$ is negative, so the area to its right is nearly everything.
      - answer: [slope / (noise / np.sqrt(sxx)), "2 * t_cdf(t, df)"]
        feedback: That is right for these cars, whose $t$ is negative. With a positive $t$ it would exceed 1. Make it work for either sign.
      - answer: [slope / (noise / np.sqrt(sxx)), "t_cdf(t, df)"]
        feedback: That is the left tail alone. Count both tails, whichever the sign of $t$.
      - answer: [slope / noise / np.sqrt(sxx), "2 * t_cdf(-abs(t), df)"]
        feedback: You divided by both `noise` and the root of `sxx`. The standard error is their *ratio*, so it needs brackets.
    alternatives:
      - ['car_fit.t["wt"]', "2 * (1 - t_cdf(abs(t), df))"]
      - [slope * sxx**0.5 / noise, "t_cdf(-abs(t), df) + 1 - t_cdf(abs(t), df)"]
    explanation: >-
      The standard error is 0.559, so the slope is 9.6 standard errors below zero. With no true
      slope, that would almost never happen: the `e-10` in $p$ means $\times 10^{-10}$.

  - question: reading-a-p-value
    prompt: A study of a million people reports a slope with $p = 0.001$. If its model is right, what follows?
    choices:
      - text: There is one chance in a thousand that the true slope is zero.
        feedback: The p-value is computed by *assuming* that the slope is zero, so it cannot also be the probability of that.
      - text: The effect is large enough to matter in practice.
        feedback: The standard error shrinks as $n$ grows, so a trivial slope can earn a tiny p-value. Look at the slope itself.
      - text: A true slope of zero would rarely give so large a $|t|$.
        correct: true
        feedback: Yes, once in a thousand studies. It says neither how big the effect is nor how likely the null is.

  - text: |
      ## What "95% confident" means

      A test asks about one value, zero. A **confidence interval** lists all the slopes that the data
      leave plausible:

      $$b_1 \pm t^* \, \text{SE}(b_1)$$

      For a level of $1 - \alpha$, $t^*$ is the $1 - \alpha/2$ quantile of the t distribution, which
      leaves $\alpha/2$ in each tail. At 95% it is near 2, unless the sample is tiny. But 95% of *what*?

  - explore: intervals-pile-up
    title: Intervals over repeated samples
    prompt: >-
      Each sample of 12 campaigns gives one interval. Draw a few, then a few hundred. What does it
      cost to miss less often?
    alt: >-
      The latest 40 confidence intervals for the slope, side by side across a line at the true
      slope, with those that miss it marked by crosses. Below, the share that have caught it so far
      settles toward the confidence level.
    controls:
      one: {label: Draw 1 sample, button: true}
      fifty: {label: Draw 50, button: true}
      level: {label: Level (%), min: 50, max: 99, step: 1, value: 95}
    code: |
      fig, (top, low) = plt.subplots(
          2, figsize=(5.2, 4.6), height_ratios=[3, 2])
      top.set(xlim=(0, 41), ylim=(1.2, 3.8), xticks=[],
              yticks=[1.5, 2, 2.5, 3, 3.5],
              xlabel="The latest samples, newest on the right",
              ylabel="Slope (units per $)")
      top.axhline(2.5, color="0.3", lw=1, label="True slope")
      hits, = top.plot([], [], "C0-o", lw=1.5, ms=3.5,
                       markevery=(1, 4), label="Caught it")
      misses, = top.plot([], [], "C1-X", lw=2.2, ms=7,
                         markevery=(1, 4), label="Missed")
      fig.legend(loc="outside upper center", ncols=3,
                 columnspacing=1, handlelength=1.4)

      low.set(xscale="log", xlim=(1, 1000), ylim=(-4, 104),
              xlabel="Samples drawn", ylabel="Caught (%)")
      low.set_xticks([1, 10, 100, 1000],
                     ["1", "10", "100", "1,000"])
      low.minorticks_off()
      promise, = low.plot([], [], "--", color="0.5", lw=1)
      running, = low.plot([], [], "C0-o", markevery=[-1])

      # Slopes and SEs of 1,000 samples.
      dx = np.linspace(-45, 45, 12)
      rng = np.random.default_rng(1)
      errors = rng.normal(0, 15, (1000, 12))
      tilt = errors @ dx / (dx @ dx)
      noise = np.std(errors - np.outer(tilt, dx),
                     axis=1, ddof=2)
      slopes, ses = 2.5 + tilt, noise / np.sqrt(dx @ dx)

      def draw(level, one, fifty):
          count = min(25 + one + 50 * fifty, 1000)
          b, se = slopes[:count], ses[:count]
          half = t_quantile(0.5 + level / 200, 10) * se
          caught = abs(b - 2.5) <= half

          bars = np.c_[b - half, b, b + half, b * np.nan][-40:]
          for line, rows in [(hits, caught[-40:]),
                             (misses, ~caught[-40:])]:
              places = np.flatnonzero(rows) + 1
              line.set_data(places.repeat(4),
                            bars[rows].ravel())
          so_far = np.arange(1, count + 1)
          share = 100 * caught.cumsum() / so_far
          running.set_data(so_far, share)
          promise.set_data([1, 1000], [level, level])
          return (f"{caught.sum()} of {count} intervals caught "
                  f"the true slope ({share[-1]:.1f}%). Their "
                  f"mean width is {2 * half.mean():.2f}."
                  + " That is all the samples: Reset starts again."
                  * (count == 1000))

  - question: what-95-describes
    prompt: For our campaigns the 95% interval for the slope is 2.47 to 2.67. What does that 95% promise?
    choices:
      - text: The true slope has a 95% probability of lying between those two numbers.
        feedback: The true slope is fixed, and so now is this interval. Like each bar above, it has either caught it or missed. To give odds on the slope itself you would need a prior belief about it, which this method never uses.
      - text: Of all the intervals made in this way, 95% contain the true slope.
        correct: true
        feedback: Yes, if the model is right. The 95% describes the procedure, not any one of its results.
      - text: If the study were repeated, 95% of the new slopes would land in it.
        feedback: Only about 83% would, on average, because our interval and the new slope *both* wobble.

  - text: |
      ## Two questions about one budget

      The company is planning to spend \$50,000, so $x_0 = 50$. The line predicts
      $\hat y_0 = 129.1$ thousand units. Two people want error bars on that.

      - The analyst asks: what do such campaigns sell **on average**? She needs a *confidence
        interval* (CI) for the mean.
      - The warehouse asks: what will **this one** sell? It needs a *prediction interval* (PI).

  - explore: two-bands
    title: Confidence and prediction bands
    prompt: >-
      These are fresh simulated campaigns. Slide n all the way up. Which band shrinks toward nothing, and which refuses? Then go back to
      a small n, and drag x₀ out past the data.
    alt: >-
      Simulated campaigns with their fitted line, a narrow shaded confidence band and a wider dashed
      prediction band. Both are narrowest at the mean budget. Two bars mark the intervals at the
      chosen budget.
    controls:
      size: {label: Campaigns n, min: 5, max: 300, step: 1, value: 8}
      level: {label: Level (%), min: 50, max: 99, step: 1, value: 95}
      x0: {label: Budget x₀, min: 2, max: 118, step: 1, value: 50}
    handles:
      - {label: Budget to predict at, x: x0, y: -25}
    code: |
      rng = np.random.default_rng(7)
      all_x = rng.uniform(25, 85, 300)
      all_y = rng.normal(5 + 2.5 * all_x, 15)
      grid = np.linspace(0, 120, 41)

      fig, ax = plt.subplots(figsize=(5.2, 4.2))
      ax.set(xlim=(0, 120), ylim=(-200, 600),
             xlabel=budget_label, ylabel=sales_label)
      band, = ax.fill([0], [0], color="C5", alpha=0.4, lw=0,
                      label="CI for the mean")
      edges, = ax.plot([], [], "C1--", lw=1.3,
                       label="PI for one campaign")
      dots, = ax.plot([], [], "o", color="0.45", ms=4,
                      mew=0, alpha=0.8)
      line, = ax.plot([], [], "C0", lw=1.3)
      guide, = ax.plot([], [], ":", color="0.5", lw=1)
      pi_bar, = ax.plot([], [], "C1-_", lw=2, ms=10, mew=2)
      ci_bar, = ax.plot([], [], "C0", lw=6,
                        solid_capstyle="butt")
      ax.legend(loc="upper left")

      def draw(size, level, x0):
          xs, ys = all_x[:size], all_y[:size]
          coef = np.polyfit(xs, ys, 1)
          s = np.std(ys - np.polyval(coef, xs), ddof=2)
          reach = s * t_quantile(0.5 + level / 200, size - 2)

          def at(new):
              far = (new - xs.mean())**2 / xs.var()
              h = (1 + far) / size
              return (np.polyval(coef, new),
                      reach * h**0.5, reach * (1 + h)**0.5)

          mid, ci, pi = at(grid)
          band.set_xy(np.c_[np.r_[grid, grid[::-1]],
                            np.r_[mid - ci, (mid + ci)[::-1]]])
          edges.set_data(np.r_[grid, np.nan, grid],
                         np.r_[mid - pi, np.nan, mid + pi])
          line.set_data(grid, mid)
          # Make room for wide bands, 100 at a time.
          under = np.ceil(max(-50 - min(mid - pi), 0) / 100)
          over = np.ceil(max(max(mid + pi) - 380, 0) / 100)
          ax.set_ylim(-50 - 100 * under, 380 + 100 * over)
          dots.set_data(xs, ys)
          dots.set_markersize(9 / size**0.2)

          mid, ci, pi = at(x0)
          guide.set_data([x0, x0], [-50, mid])
          pi_bar.set_data([x0, x0], [mid - pi, mid + pi])
          ci_bar.set_data([x0, x0], [mid - ci, mid + ci])
          return (f"At budget {x0} the mean is {mid:.0f} ± "
                  f"{ci:.1f}, and one campaign is "
                  f"{mid:.0f} ± {pi:.1f}.")

  - text: |
      The line is surest at $\bar x$ and wobbles more toward its ends, like the fan of lines at the
      top of this page. One number, $h$, captures that, and gives the CI for the mean:

      $$h = \frac{1}{n} + \frac{(x_0 - \bar x)^2}{S_{xx}}$$

      $$\hat y_0 \pm t^* s \sqrt{h}$$

  - exercise: interval-for-the-mean
    title: The analyst's interval
    prompt: |
      Build the 95% CI for mean sales at a budget of 50, using the `n` campaigns in `x` and their
      noise `s`. The function `t_quantile(area, df)` gives the $t$ with that area to its left.
    code: |
      x0 = 50
      y0 = fit.coef[0] + fit.coef[1] * x0
      sxx = np.sum((x - x.mean())**2)
      t_star = ______
      h = ______
      half_width = t_star * s * np.sqrt(h)
      print(f"{y0 - half_width:.2f} to {y0 + half_width:.2f}")
    solution: ["t_quantile(0.975, n - 2)", 1 / n + (x0 - x.mean())**2 / sxx]
    check: [t_star, h, half_width]
    retest: ads = ads[:60]
    hints:
      - The 5% that is left out is split between two tails. How much area lies to the left of the upper cut?
      - The degrees of freedom are those of $s$. For $h$, measure $x_0$ from the middle of the data.
    mistakes:
      - answer: ["1.96", 1 / n + (x0 - x.mean())**2 / sxx]
        feedback: 1.96 is for a known $\sigma$. We estimated it, and must pay with the t distribution. With 10 points, 1.96 would cover only 91% of the time.
      - answer: ["t_quantile(0.95, n - 2)", 1 / n + (x0 - x.mean())**2 / sxx]
        feedback: That leaves 5% in *each* tail, which makes a 90% interval.
      - answer: ["t_quantile(0.975, n - 2)", 1 / n + x0**2 / sxx]
        feedback: You measured $x_0$ from zero. The line is best known at the centre of the data, so measure from there.
      - answer: ["t_quantile(0.975, n - 1)", 1 / n + (x0 - x.mean())**2 / sxx]
        feedback: Nearly. Count the degrees of freedom again, as you did for $s$.
      - answer: ["t_quantile(0.975, df)", 1 / n + (x0 - x.mean())**2 / sxx]
        feedback: Those are the 30 degrees of freedom of the cars, as in the variable `df` above. Count them for the `n` campaigns.
    alternatives:
      - ["-t_quantile(0.025, fit.df_residual)", (1 + (x0 - np.mean(x))**2 / np.var(x)) / n]
    explanation: Mean sales at this budget are pinned down to between 126.25 and 131.95 thousand units.

  - text: |
      The warehouse faces two uncertainties. We do not know exactly where the line is (variance
      $s^2 h$), and the new campaign will miss the line by an error of its own (variance $s^2$). The
      two are independent.

  - exercise: interval-for-one
    title: The warehouse's interval
    prompt: |
      Combine the two into the standard error for one new campaign. You have `s`, and `h` at a budget
      of 50.
    code: |
      se_new = ______
      margin = t_star * se_new
      print(f"{y0 - margin:.2f} to {y0 + margin:.2f}")
    solution: s * np.sqrt(1 + h)
    check: [se_new]
    retest: ads = ads[:60]
    hints:
      - When independent quantities are added, which adds up, their SDs or their variances?
      - Find the total variance first, then turn it into a standard error.
    mistakes:
      - answer: s * np.sqrt(h)
        feedback: That is the uncertainty about the line alone. The new campaign's own error is missing.
      - answer: s + s * np.sqrt(h)
        feedback: You added standard deviations. Independent errors partly cancel, so it is their variances that add.
      - answer: s**2 * (1 + h)
        feedback: That is the right variance. A standard error is in the units of `y`.
      - answer: s
        feedback: That would do if we knew the true line. Our line is uncertain too.
      - answer: s * (1 + h)
        feedback: "$1 + h$ multiplies the *variance*, $s^2$. So what multiplies $s$?"
    alternatives:
      - np.hypot(s, s * h**0.5)
    explanation: >-
      The PI is $\hat y_0 \pm t^* s \sqrt{1 + h}$: here 101.40 to 156.80, nearly ten times as wide as
      the CI. Had the warehouse used the CI, it would be right only about 16% of the time.

  - text: The library computes either interval, at any budgets that you name.

  - demo: predict-both-ways
    prompt: Change `"confidence"` to `"prediction"`.
    code: |
      planned = {"budget": [50, 75]}
      fit.predict(planned, "confidence")

  - demo: advertising-bands
    prompt: Joining up the intervals at every budget makes the two bands. Each interval's 95% is for its own budget alone.
    alt: >-
      The 100 campaigns with a thin shaded confidence band, which most points lie outside, and a
      dashed prediction band, which holds nearly all of them.
    code: |
      show_bands(fit, "budget", x, y, np.linspace(10, 100))
    fold: |
      plt.xlabel(budget_label)
      plt.ylabel(sales_label)

  - question: what-the-bands-promise
    prompt: The model is right for these simulated campaigns. Which statements about the 95% bands are true?
    choices:
      - text: About 95% of new campaigns will fall between the dashed lines.
        correct: true
        feedback: That is the job of a prediction interval, for campaigns that arise as these did. The share is 95% on average over samples, and a little more or less for any one.
      - text: About 95% of the campaigns lie inside the shaded band.
        feedback: Only 27 of these 100 do. The shaded band is about the mean, not about single campaigns.
      - text: With enough data, the dashed lines would close onto the fitted line.
        feedback: Data can pin down the line, but cannot remove a new campaign's own error. The PI tends to $\pm 1.96\sigma$.
      - text: The shaded band holds the *whole* true line in fewer than 95% of samples.
        correct: true
        feedback: Its promise is for one budget at a time. It holds the entire line in about 86% of samples.

  - text: |
      ## Beyond the data

      The formulas will give an answer at any $x_0$, however silly. For a car of 3,000 lb they predict 21.3 mpg,
      with a CI of 20.1 to 22.4 and a PI of 14.9 to 27.6. What about a truck?

  - demo: car-bands
    prompt: Raise `heaviest` to 8.
    alt: >-
      The 32 cars with a shaded confidence band and a dashed prediction band, both widening toward
      the heavy end. The lightest and heaviest cars tend to lie above the line.
    code: |
      heaviest = 5.5
      span = np.linspace(1.5, heaviest)
      show_bands(car_fit, "wt", wt, mpg, span)
    fold: |
      plt.xlabel("Weight (1,000 lb)")
      plt.ylabel("Fuel economy (mpg)")

  - question: predict-a-truck
    prompt: >-
      The line is mpg = 37.285 − 5.344 × `wt`. What does it predict for a truck of 8,000 lb, to one
      decimal place?
    answer: -5.5
    tolerance: 0.06
    unit: mpg
    hints:
      - "`wt` counts thousands of pounds. Put the truck's into the line, and keep the sign that comes out."
    mistakes:
      - {answer: -42715, tolerance: 5, feedback: "`wt` is in thousands of pounds."}
      - {answer: 0, tolerance: 0, feedback: "That would be more sensible, but the line does not know it. Do the sum."}
    explanation: >-
      Negative mileage! The bands allow for noise, but they trust the line to stay straight. Even
      within the data the cars curve (a squared weight term has $p = 0.003$), so take their bands as
      an illustration only.

  - text: |
      ## A second predictor

      Heavy cars also tend to have big engines. With two predictors the line becomes a plane, and
      least squares still minimises the squared vertical gaps.

  - explore: cars-in-three-d
    title: The cars in three dimensions
    prompt: >-
      Drag the picture sideways to turn it. Then show the plane, set the tilt to 0, and turn until it is edge-on
      and the stems are plainly its residuals.
    alt: >-
      A rotatable 3-D scatter of 32 cars by weight, horsepower and fuel economy. Four-cylinder cars
      are light, weak and economical; eight-cylinder cars are heavy, powerful and thirsty; six-cylinder
      cars lie between.
    controls:
      azimuth: {label: Turn (degrees), min: -180, max: 180, step: 1, value: 30}
      elevation: {label: Tilt (degrees), min: 0, max: 45, step: 1, value: 22}
      plane: {label: Show the plane, value: false}
    turn: {x: azimuth, y: elevation}
    code: |
      data = np.c_[cars["wt"], cars["hp"], cars["mpg"]]
      design = np.c_[np.ones(32), data[:, :2]]
      b = np.linalg.lstsq(design, data[:, 2])[0]

      # Scale the data into a cube from -1 to 1.
      low, high = np.array([[1, 0, 0], [6, 400, 40.0]])
      def cube(points):
          return 2 * (points - low) / (high - low) - 1

      def on_plane(points):
          flat = np.array(points)[:, :2]
          return cube(np.c_[flat, b[0] + flat @ b[1:]])

      spots = cube(data)
      mesh = [on_plane([(w, 50), (w, 350)])
              for w in np.linspace(1.5, 5.5, 7)]
      mesh += [on_plane([(1.5, h), (5.5, h)])
               for h in np.linspace(50, 350, 7)]
      colours = np.array([f"C{int(c) // 2 - 2}"
                          for c in cars["cyl"]])

      fig, ax = plt.subplots(figsize=(5.2, 4.9))
      ax.set(xlim=(-1.88, 1.88), ylim=(-1.8, 1.62), aspect=1)
      ax.axis("off")
      for i in range(3):
          ax.plot([], [], f"C{i}o", ms=7,
                  label=f"{4 + 2 * i} cylinders")
      fig.legend(loc="outside upper center", ncols=3,
                 columnspacing=0.8, handletextpad=0)
      floor, = ax.fill([0], [0], color="0.95", lw=0)
      walls, = ax.plot([], [], color="0.82", lw=0.7)
      net, = ax.plot([], [], "C3", lw=1)
      stems, = ax.plot([], [], color="0.55", lw=0.8)
      dots = ax.scatter([], [], ec="white", lw=0.6, zorder=3)

      def label(text, size):
          return ax.text(0, 0, text, size=size, ha="center",
                         va="center", rotation_mode="anchor")

      names = [label(text, 11) for text in (
          "Weight (1,000 lb)", "Power (hp)", "Economy (mpg)")]
      marks = [(2, 5), (100, 300), (10, 30)]
      ticks = [[label(v, 10) for v in vs] for vs in marks]
      steps = [np.linspace(-1, 1, k) for k in (6, 5, 5)]

      def draw(azimuth, elevation, plane):
          a, e = np.radians([azimuth, elevation])
          right = np.array([np.cos(a), np.sin(a), 0])
          toward = np.array([np.sin(a) * np.cos(e),
                             -np.cos(a) * np.cos(e), np.sin(e)])
          view = np.c_[right, np.cross(toward, right)]
          view[2] *= 0.85

          def strokes(line, pairs):
              ends = np.reshape(pairs, (-1, 2, 3)) @ view
              pen_up = np.full((len(ends), 1, 2), np.nan)
              path = np.hstack([ends, pen_up]).reshape(-1, 2)
              line.set_data(*path.T)

          # Grid lines on the floor and the two far walls.
          nx, ny = np.where(toward[:2] >= 0, 1, -1)
          grid = []
          for v in steps[0]:
              grid += [(v, ny, -1), (v, -ny, -1),
                       (v, -ny, -1), (v, -ny, 1)]
          for v in steps[1]:
              grid += [(nx, v, -1), (-nx, v, -1),
                       (-nx, v, -1), (-nx, v, 1)]
          for v in steps[2]:
              grid += [(nx, -ny, v), (-nx, -ny, v),
                       (-nx, -ny, v), (-nx, ny, v)]
          strokes(walls, grid)
          floor.set_xy([(1, 1, -1), (1, -1, -1), (-1, -1, -1),
                        (-1, 1, -1)] @ view)

          # Label the two near edges and the leftmost one.
          side = min([(nx, -ny, 0), (-nx, ny, 0)],
                     key=lambda corner: corner @ right)
          edges = [(0, ny, -1), (nx, 0, -1), side]
          for i, edge in enumerate(edges):
              middle, along = edge @ view, view[i]
              length = np.hypot(*along)
              out = along[::-1] * (1, -1) / max(length, 1e-9)
              out *= 1 if out @ middle > 0 else -1
              angle = np.degrees(np.arctan2(*along[::-1]))
              names[i].set(position=middle + 0.36 * out,
                           rotation=90 - (90 - angle) % 180,
                           visible=length > 0.3)
              for text, v in zip(ticks[i], marks[i]):
                  spot = middle + cube(v)[i] * along
                  text.set(position=spot + 0.15 * out,
                           visible=length > 0.3)

          feet = on_plane(data) if plane else np.c_[
              spots[:, :2], -np.ones(32)]
          strokes(stems, np.hstack([spots, feet]))
          strokes(net, mesh if plane else [])
          depth = spots @ toward
          order = np.argsort(depth)
          dots.set(offsets=spots[order] @ view,
                   sizes=60 + 16 * depth[order],
                   facecolor=colours[order])
          if plane:
              return (f"The plane is mpg = {b[0]:.1f} − "
                      f"{-b[1]:.2f} × weight − {-b[2]:.3f} × "
                      "power. Each stem is a residual.")
          return ("Heavier cars have more power, more cylinders "
                  "and lower mpg. Stems drop to the floor.")

  - question: why-the-slope-shrank
    prompt: Alone, weight had a slope of −5.34. In the plane its slope is −3.88. Why?
    choices:
      - text: It now compares lighter and heavier cars that have the same power.
        correct: true
        feedback: Yes. Alone, weight also took the blame for the big engines that come with it. [Several predictors](several-predictors.html) works out exactly how much.
      - text: Horsepower is measured in much larger numbers than weight.
        feedback: Changing the units of horsepower would change its own slope, and leave that of weight as it is.
      - text: Every added predictor shrinks the other slopes.
        feedback: They can grow too, or change sign. One that is uncorrelated with weight among these cars would leave its slope as it is.

  - text: |
      ## Recap

      - $s$ estimates the noise, on $n - 2$ degrees of freedom.
      - $t$ counts standard errors from zero. Its p-value assumes the null, and does not measure the
        size of an effect.
      - "95%" describes how often a procedure succeeds.
      - A CI, $\pm t^* s \sqrt{h}$, is for the mean, and shrinks toward nothing as data pile up.
      - A PI, $\pm t^* s \sqrt{1 + h}$, is for one new point, and does not.
      - Neither protects you outside the data.

      Every one of these promises rests on the model being right. What if it is not? Next:
      [the four assumptions](assumptions.html). First, one question to answer in your own words.

  - written: advise-the-warehouse
    title: In your own words
    prompt: >-
      The warehouse has seen the analyst's interval, 126.25 to 131.95 thousand units, and plans to stock
      132 thousand for the next \$50,000 campaign, "to be 95% safe". In three or four sentences, say what is
      wrong, which interval it needs, and what that interval takes for granted.
    model_answer: >-
      The analyst's interval is for the *mean* sales of all such campaigns, and leaves out the error that
      this one campaign will have of its own. With 132 thousand in stock, the warehouse would run out about
      42% of the time. It needs the prediction interval, 101.40 to 156.80 thousand, which more data would
      hardly narrow. That interval takes for granted that the line is straight, that the errors are
      independent and normal with one spread, and that the new campaign arises as the old ones did.
