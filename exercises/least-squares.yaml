title: Least squares
aim: Find the best line by hand, then by formula, and say what its slope means in real units.
minutes: 30
setup: |
  import numpy as np
  import matplotlib.pyplot as plt
  from lab_core import load, ols, plots

  ads = load("advertising")
  x = ads["budget"]   # in $1,000s
  y = ads["sales"]    # in thousands of units
  budget_label = "Budget ($1,000s)"
  sales_label = "Sales (1,000s of units)"

  # Ten campaigns, for the figures that you can drag.
  few = np.argsort(x)[4::10]
cells:
  - text: |
      A company has run 100 advertising campaigns. For each it knows the **budget**, in thousands of
      dollars, and the **sales**, in thousands of units. How much does another \$1,000 sell?

      The data are simulated, so at the end we can compare our answer with the truth.

  - demo: preview-advertising
    code: ads.head(5)

  - text: |
      ## What makes a line good?

      A line predicts each campaign's sales; call the prediction $\hat y$. It misses by the
      **residual**, $e = y - \hat y$, which is positive for a point above the line.

      Below are ten of the campaigns. Each residual is drawn as the side of a square, so a miss twice
      as large costs four times the area.

  - explore: shrink-the-squares
    title: Shrink the squares
    prompt: >-
      Drag the two handles to make the total area as small as you can. Can you get within 5% of the
      best line before you reveal it?
    alt: >-
      Sales against budget for ten campaigns, with a line that you move. A square hangs between each
      point and the line, and a bar below compares their total area with the least possible.
    controls:
      left: {label: Left height, min: 25, max: 110, step: 1, value: 100}
      right: {label: Right height, min: 170, max: 275, step: 1, value: 185}
      reveal: {label: Show the best line, value: false}
    handles:
      - {label: Left handle, x: 20, y: left}
      - {label: Right handle, x: 90, y: right}
    code: |
      from matplotlib.collections import PolyCollection

      px, py = x[few], y[few]
      best = np.polyfit(px, py, 1)
      least = np.sum((py - np.polyval(best, px))**2)

      fig, (ax, meter) = plt.subplots(
          2, figsize=(5.2, 4.6), height_ratios=[14, 1])
      ax.set(xlim=(0, 110), ylim=(-10, 300),
             xlabel=budget_label, ylabel=sales_label)
      squares = PolyCollection(
          [], facecolor=("C1", 0.2), edgecolor="C1", lw=0.8)
      ax.add_collection(squares)
      yours, = ax.plot([], [], "C1", lw=2.2,
                       label="Your line")
      target, = ax.plot([], [], "C2--", label="Best line")
      dots, = ax.plot([], [], "o", color="C0", ms=7,
                      mec="white")
      ax.legend(loc="lower right")

      meter.set(xscale="log", xlim=(0.7, 40),
                yticks=[], facecolor="0.94",
                xlabel="Total area, against the best line's")
      meter.set_xticks([1, 2, 5, 10, 30],
                       ["best", "2×", "5×", "10×", "30×"])
      meter.minorticks_off()
      meter.spines["left"].set_visible(False)
      bar, = meter.barh(0, 1, left=0.7, color="C1")
      ends = np.array([0, 110])

      def draw(left, right, reveal):
          def line(at):
              return left + (right - left) * (at - 20) / 70

          e = py - line(px)
          # Widths that come out square on the screen.
          shape = ax.bbox.height / ax.bbox.width
          side = e * 110 / 310 * shape
          fits = abs(px - side - 55) < 55
          far = np.where(fits, px - side, px + side)
          squares.set_verts([
              [(a, b), (a, c), (d, c), (d, b)]
              for a, b, c, d in zip(px, py, py - e, far)])
          yours.set_data(ends, line(ends))
          shown = ends if reveal else ends[:0]
          target.set_data(shown, np.polyval(best, shown))
          dots.set_data(px, py)

          total = np.sum(e**2)
          close = total < 1.05 * least
          bar.set(width=total / least - 0.7,
                  color="C2" if close else "C1")
          return (f"Your squares total {total:,.0f}, which is "
                  f"{total / least:.2f} times the best "
                  f"line's {least:,.0f}."
                  + " Within 5%!" * int(close))

  - text: |
      The total area is the **residual sum of squares** (other books call it SSE or SSR):

      $$\text{RSS} = \sum_i (y_i - \hat y_i)^2$$

  - exercise: score-a-line
    title: Score a line
    prompt: |
      A manager guesses that sales are 20 + 2 × budget. Find the residuals of her line for all 100
      campaigns, then its RSS. The budgets are in `x` and the sales in `y`.
    code: |
      y_hat = 20 + 2 * x
      e = ______
      rss = ______
      rss
    solution: [y - y_hat, np.sum(e**2)]
    check: [e, rss]
    retest: ads = ads[:60]
    hints:
      - A residual is positive when a campaign sold more than the line predicted.
      - Each residual gets its own square, and only then are the areas added. In Python a power is `**`.
    mistakes:
      - answer: [y_hat - y, np.sum(e**2)]
        feedback: Your residuals have the wrong sign. Squaring hides that, but a point above the line should have a positive residual.
      - answer: [y - y_hat, np.sum(e)**2]
        feedback: You squared after summing, so misses above and below the line cancelled first.
      - answer: [y - y_hat, np.sum(np.abs(e))]
        feedback: That adds up the sides of the squares. RSS adds up their areas.
      - answer: [y - y_hat, np.mean(e**2)]
        feedback: That is the average square. RSS is the total.
    alternatives:
      - [y - (20 + 2 * x), e @ e]
    explanation: One number now ranks every possible line. The least-squares line is the one with the lowest.

  - question: what-the-best-line-does
    prompt: Which line is the least-squares line?
    choices:
      - text: The one that passes through as many of the points as possible.
        feedback: Reveal the best line above. It need not touch a single point.
      - text: The one with half of the points above it and half below.
        feedback: Many lines do that, some of them terrible. Counting points ignores how far off they are.
      - text: The one with the smallest total of squared vertical gaps.
        correct: true
        feedback: Yes, and nothing else counts.
      - text: The one with the smallest total of distances at right angles.
        feedback: We are predicting $y$, so a miss is measured straight up or down.

  - text: |
      ## The best line, without searching

      There is no need to hunt. So long as the $x$ values are not all the same, RSS is a smooth bowl
      over all intercepts and slopes, and calculus finds the bottom:

      $$b_1 = \frac{\sum (x_i - \bar x)(y_i - \bar y)}{S_{xx}}$$

      $$b_0 = \bar y - b_1 \bar x$$

      Here $S_{xx} = \sum (x_i - \bar x)^2$. The slope asks how $x$ and $y$ move together, relative
      to how much $x$ moves alone. The intercept then slides the line through the point of means,
      $(\bar x, \bar y)$. We write $b$ for an estimate, and keep $\beta$ for the truth.

  - exercise: fit-by-formula
    title: Fit the line
    prompt: Turn the two formulas into code, for the budgets `x` and the sales `y`.
    code: |
      b1 = ______
      b0 = ______
      print(f"sales = {b0:.4f} + {b1:.4f} × budget")
    solution:
      - np.sum((x - x.mean()) * (y - y.mean())) / np.sum((x - x.mean())**2)
      - y.mean() - b1 * x.mean()
    check: [b1, b0]
    retest: ads = ads[:60]
    hints:
      - "`x - x.mean()` centres every budget at once. You may add lines of your own above the blanks."
      - The top and the bottom of the slope are each one `np.sum`. The bottom involves only `x`.
    mistakes:
      - answer: ["np.cov(x, y)[0, 1] / np.var(x)", y.mean() - b1 * x.mean()]
        feedback: The idea is right, but `np.cov` divides by $n - 1$ and `np.var` by $n$. Give them the same `ddof`.
      - answer:
          - np.sum((x - x.mean()) * (y - y.mean())) / np.sum((y - y.mean())**2)
          - y.mean() - b1 * x.mean()
        feedback: You divided by the spread of `y`. That gives the slope for predicting budget from sales.
      - answer: [np.sum(x * y) / np.sum(x**2), y.mean() - b1 * x.mean()]
        feedback: Without centring, you get the slope of a line that is forced through the origin.
      - answer:
          - np.sum((x - x.mean()) * (y - y.mean())) / np.sum(x - x.mean())**2
          - y.mean() - b1 * x.mean()
        feedback: The bottom adds first and squares afterwards, and distances from a mean add up to zero. Square inside the sum.
        as_typed: true
    alternatives:
      - ["np.cov(x, y)[0, 1] / np.var(x, ddof=1)", np.mean(y - b1 * x)]
      - ["np.polyfit(x, y, 1)[0]", "np.polyfit(x, y, 1)[1]"]
    explanation: Any least-squares program will give you these same two numbers.

  - text: |
      The library agrees. Read the formula `"sales ~ budget"` as "sales, explained by budget". For now
      look only at the estimates; [tests and intervals](tests-and-intervals.html) explain the other columns.

  - demo: advertising-summary
    code: |
      fit = ols("sales ~ budget", ads)
      fit.summary()

  - exercise: slope-in-real-units
    title: Say it in real units
    prompt: |
      The manager asks: "How many more units do campaigns sell, on average, per extra \$1,000?"
      Compute it from the fitted coefficients, `b0` and `b1`, without rounding.
    code: |
      extra_units = ______
      print(f"{extra_units:,.0f} units per $1,000")
    solution: 1000 * b1
    check: [extra_units]
    retest: ads = ads[:60]
    hints:
      - A slope is measured in units of $y$ per unit of $x$. What is one unit of each here?
      - An extra \$1,000 is one step in `x`. Now look at how `y` is counted.
    mistakes:
      - answer: b1
        feedback: Fewer than three units for \$1,000 would be a poor campaign. In what units are sales recorded?
      - answer: 1000 * (b0 + b1)
        feedback: That is the total predicted for a budget of \$1,000. The intercept is there at every budget, so it is no part of the *extra*.
      - answer: b0 + b1
        feedback: The intercept is no part of a *change* in sales. Check the units of sales, too.
      - answer: 1000 * 1000 * b1
        feedback: The budget is already counted in thousands, so \$1,000 is a single step in `x`.
      - answer: b0 + 1000 * b1
        feedback: You added the intercept. It is too small here to show, but it is there at every budget, so it is no part of the *extra*.
    alternatives:
      - fit.coef["budget"] * 1e3
    explanation: About 2,573 units per \$1,000. A slope means nothing until you attach both of its units.

  - question: slope-and-cause
    prompt: >-
      Suppose that these were a real company's records. The slope is hugely significant. Would
      spending more raise sales?
    choices:
      - text: Perhaps, but no regression on these two columns can tell us.
        correct: true
        feedback: >-
          A third variable may drive both. If budgets rise before the holidays, when people buy
          anyway, the season is in the error and budget is endogenous.
      - text: Yes, since a slope so significant cannot be due to chance.
        feedback: Chance is only one rival explanation. What else might raise both budgets and sales?
      - text: Yes, since the points also lie so close to the line.
        feedback: Ice-cream sales track sunburn closely too. A tight fit does not say what drives what.

  - text: |
      ## How close did we get?

      Now the truth. Budgets were drawn uniformly between 10 and 100, and sales were made as
      5 + 2.5 × budget, plus normal errors with an SD of 15.

  - demo: fitted-and-true
    alt: >-
      Sales against budget for 100 campaigns. The fitted line and the dashed true line lie almost on
      top of each other.
    fold: |
      ends = np.array([0, 100])
      plt.scatter(x, y, s=16, color="0.6")
      plt.plot(ends, b0 + b1 * ends, label="Fitted line")
      plt.plot(ends, 5 + 2.5 * ends, "--", label="True line")
      plt.xlabel(budget_label)
      plt.ylabel(sales_label)
      plt.legend()

  - question: intercept-missed
    prompt: >-
      The true intercept is 5, but we estimated 0.47, with a 95% confidence interval from −5.98 to
      6.91. What went wrong?
    choices:
      - text: Least squares is biased toward small intercepts.
        feedback: Bias is a miss *on average* over many samples. One sample cannot show it.
      - text: Nothing. This is ordinary sampling noise.
        correct: true
        feedback: The truth is inside the interval. No campaign had a budget near 0, so the line is loosely held there.
      - text: The errors cannot have been normal.
        feedback: They were simulated as normal. Even perfect errors push an estimate about.

  - text: |
      ## What the line leaves over

      Take the line away and plot what remains. You hope to see nothing: a level, shapeless band.

  - demo: advertising-residuals
    alt: >-
      The residuals against budget, and against fitted sales. Both panels show the same level,
      shapeless band around zero.
    fold: |
      fig, axes = plt.subplots(2, figsize=(5.6, 4.2))
      plots.residuals_vs_predictor(fit, ax=axes[0])
      plots.residuals_vs_fitted(fit, ax=axes[1])
      axes[0].set_xlabel(budget_label)
      axes[1].set_xlabel("Fitted sales (1,000s)")
      for ax in axes:
          ax.set_ylabel("Residual (1,000s)")

  - text: |
      The panels match because $\hat y$ is only $x$ rescaled. With several predictors, the lower
      one is a first check on them all, though it can miss a bend in any one.

      How much has the line explained? With no predictor, your best guess for every campaign would be
      $\bar y$. That flat line's RSS is called the **total sum of squares**,
      $\text{TSS} = \sum (y_i - \bar y)^2$. The share of it that the fitted line removes is

      $$R^2 = 1 - \frac{\text{RSS}}{\text{TSS}}$$

      For the campaigns $R^2 = 0.962$: budget accounts for 96% of the variation in sales.

  - question: r-squared-from-sums
    prompt: In another study, TSS is 800 and the fitted line's RSS is 200. What is $R^2$?
    answer: 0.75
    tolerance: 0.001
    hints:
      - RSS is what the line leaves of TSS. What share of TSS has gone?
    mistakes:
      - {answer: 0.25, tolerance: 0.001, feedback: That is the share that the line leaves unexplained.}
      - {answer: 75, tolerance: 0.1, feedback: That is a percentage. Give it as a share of 1.}
      - {answer: -3, tolerance: 0.001, feedback: The ratio is upside down.}
    explanation: The line removes 600 of the 800.

  - text: |
      Would it matter if we swapped the roles, and predicted budget from sales? To make any difference
      easy to see, this cell adds more noise first.

  - demo: swap-the-roles
    prompt: Try `extra` at 0, and at 150.
    alt: >-
      A noisy scatter of sales against budget with two different lines that cross at the point of
      means. The dashed line, which predicts budget from sales, is the steeper.
    code: |
      extra = 60
      rng = np.random.default_rng(8)
      noisy = y + rng.normal(0, extra, len(y))
      y_on_x = np.polyfit(x, noisy, 1)
      x_on_y = np.polyfit(noisy, x, 1)
    fold: |
      xs, ys = np.sort(x), np.sort(noisy)
      y_fit = np.polyval(y_on_x, xs)
      x_fit = np.polyval(x_on_y, ys)
      plt.scatter(x, noisy, s=16, color="0.6")
      plt.plot(xs, y_fit, label="Sales from budget")
      plt.plot(x_fit, ys, "--", label="Budget from sales")
      plt.xlabel(budget_label)
      plt.ylabel(sales_label)
      plt.legend()

  - question: two-regressions
    prompt: "True or false: regressing $x$ on $y$ gives the same line as regressing $y$ on $x$, as long as the sample is large."
    choices:
      - text: "True"
        feedback: The gap between those lines is not sampling noise. In which direction does each measure its misses?
      - text: "False"
        correct: true
        feedback: One minimises vertical gaps and the other horizontal gaps. They agree only if the points lie exactly on a line.

  - text: |
      ## One point can steer the line

      Squaring makes large misses very costly, so the line will go out of its way for a stray point.
      How far depends on where the point is.

  - explore: drag-a-point
    title: Leverage and influence
    prompt: >-
      Drag the ringed point far above the middle of the data. Then take it to the far right: first onto
      the dashed line, and then well below it.
    alt: >-
      Ten campaigns and one more that you move, with the line fitted with and without it. Two bars
      show the moving point's leverage and its Cook's distance.
    controls:
      budget: {label: Its budget, min: 5, max: 195, step: 1, value: 150}
      sales: {label: Its sales, min: 10, max: 510, step: 5, value: 250}
    handles:
      - {label: The extra campaign, x: budget, y: sales}
    code: |
      px, py = x[few], y[few]
      ends = np.array([0, 200])
      without = np.polyfit(px, py, 1)

      fig, parts = plt.subplot_mosaic(
          "AA;BC", figsize=(5.2, 4.6), height_ratios=[14, 1])
      ax = parts["A"]
      ax.set(xlim=(0, 200), ylim=(0, 520),
             xlabel=budget_label, ylabel=sales_label)
      ax.plot(ends, np.polyval(without, ends), "--",
              color="0.55", label="Without the point")
      ax.plot(px, py, "o", color="C0", ms=7, mec="white")
      line, = ax.plot([], [], "C1", lw=2.2, label="With it")
      gap, = ax.plot([], [], "C1:")
      point, = ax.plot([], [], "o", color="C1", ms=8)
      fig.legend(loc="outside upper center", ncols=2)

      def meter(ax, name, top, colour):
          ax.set(xlim=(0, top), xticks=[0, top / 2, top],
                 yticks=[], xlabel=name, facecolor="0.94")
          ax.spines["left"].set_visible(False)
          return ax.barh(0, 0, color=colour)[0]

      h_bar = meter(parts["B"], "Leverage", 1, "C0")
      d_bar = meter(parts["C"], "Cook's distance", 14, "C1")
      parts["C"].set_xticks([1, 7, 14])

      def draw(budget, sales):
          xs, ys = np.append(px, budget), np.append(py, sales)
          coef = np.polyfit(xs, ys, 1)
          e = ys - np.polyval(coef, xs)
          dx = xs - xs.mean()
          h = 1 / len(xs) + dx[-1]**2 / (dx @ dx)
          s2 = e @ e / (len(xs) - 2)
          cook = e[-1]**2 / (2 * s2) * h / (1 - h)**2

          line.set_data(ends, np.polyval(coef, ends))
          gap.set_data([budget] * 2, [sales, sales - e[-1]])
          point.set_data([budget], [sales])
          h_bar.set_width(h)
          d_bar.set_width(cook)
          return (f"Leverage {h:.2f}, Cook's distance "
                  f"{cook:.2f}. The slope goes from "
                  f"{without[0]:.2f} to {coef[0]:.2f}.")

  - text: |
      **Leverage** is a point's *potential* to steer. It depends only on how far its $x$ is from the
      others, like a seat on a seesaw. **Influence** is how far the fit really moves when the point
      is left out, and Cook's distance measures it. As a rule of thumb, a value above 1 deserves a
      close look. [Influence and dependence](influence-and-dependence.html) builds both measures.

  - question: what-you-saw-dragging
    prompt: Which of these can you make happen with the ringed point?
    choices:
      - text: Its leverage changes as it moves straight up.
        feedback: Move only the sales slider and watch the bar. Leverage ignores $y$.
      - text: It has high leverage but almost no influence.
        correct: true
        feedback: Far to the right and on the dashed line, it only confirms what the others say.
      - text: It is far from the line but barely changes the slope.
        correct: true
        feedback: Directly above the middle of the data it lifts the whole line a little, without tilting it.

  - text: |
      ## Recap

      - Least squares picks the line with the smallest sum of squared *vertical* gaps.
      - Two short formulas give that line, and it passes through $(\bar x, \bar y)$.
      - A slope has units, and is not by itself a cause.
      - $R^2$ is the share of the variation in $y$ that the line accounts for.
      - A point with an unusual $x$ and a surprising $y$ can steer the whole fit.

      Another 100 campaigns would give another line. How different might it be? On to
      [tests and intervals](tests-and-intervals.html), after one question to answer in your own words.

  - written: brief-the-manager
    title: In your own words
    prompt: >-
      Suppose that the 100 campaigns were real. The manager reads the slope of 2.573 and the $R^2$ of
      0.962, and says: "So we can be 96% sure that another \$1,000 will sell 2.573 more units." Write her
      three or four sentences that put this right.
    model_answer: >-
      Sales are counted in thousands, so the slope is about 2,573 units per \$1,000. It is an average:
      campaigns with \$1,000 more budget sold that much more, over the budgets that we have seen. $R^2$
      is not a degree of certainty, but the share of the variation in sales that the line accounts for.
      Neither number shows that spending *causes* the sales, since something else, such as the season,
      may raise both.
