title: Influence and dependence
aim: Find the rows that steer a fit, weigh the noisy ones less, and get honest error bars when rows are linked.
minutes: 75
setup: |
  import numpy as np
  import matplotlib.pyplot as plt
  from lab_core import ols, plots, read_csv

  households = read_csv("data/engel.csv")
  income, food = households["income"], households["foodexp"]
  firms = read_csv("data/grunfeld.csv")
  nile = read_csv("data/nile.csv")

  # Anscombe's (1973) four data sets.
  spaced = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]
  quartet = {
      "A": dict(x=spaced, y=[
          8.04, 6.95, 7.58, 8.81, 8.33, 9.96,
          7.24, 4.26, 10.84, 4.82, 5.68]),
      "B": dict(x=spaced, y=[
          9.14, 8.14, 8.74, 8.77, 9.26, 8.10,
          6.13, 3.10, 9.13, 7.26, 4.74]),
      "C": dict(x=spaced, y=[
          7.46, 6.77, 12.74, 7.11, 7.81, 8.84,
          6.08, 5.39, 8.15, 6.42, 5.73]),
      "D": dict(x=[8] * 7 + [19] + [8] * 3, y=[
          6.58, 5.76, 7.71, 8.84, 8.47, 7.04,
          5.25, 12.50, 5.56, 7.91, 6.89]),
  }
cells:
  - text: |
      Does every row of your data get an equal say? And do 200 rows hold 200 rows' worth of news? A
      summary table will not tell you.

      Here are four small data sets, which Francis Anscombe made up in 1973. Read their summaries, and
      picture the data before you scroll.

  - demo: anscombe-summaries
    code: |
      print("   b0    b1    SE    R²")
      for name, data in quartet.items():
          line = ols("y ~ x", data)
          row = *line.coef, line.se["x"], line.r_squared
          print(name, *(f"{v:5.2f}" for v in row))

  - demo: anscombe-pictures
    alt: >-
      Four scatter plots with the same fitted line. A is an ordinary cloud. B is a smooth arch. C is a
      straight row of points with one far above it. D is a vertical stack with one point far to the right.
    prompt: The same line fits all four equally well, by every number in that table. Now look.
    fold: |
      fig, axes = plt.subplots(
          2, 2, sharex=True, sharey=True,
          figsize=(5.6, 4.2))
      for ax, (name, data) in zip(axes.flat, quartet.items()):
          ax.scatter(data["x"], data["y"], s=22)
          ends = ols("y ~ x", data).predict({"x": [3, 20]})
          ax.plot([3, 20], ends, "C1", lw=1.3)
          ax.set(title=name, xlabel="x", ylabel="y")
          ax.label_outer()

  - question: anscombe-one-point
    prompt: In which set does *everything* that we know about the slope come from one point?
    choices:
      - text: A
        feedback: Leave out any one of these points, and the other ten still show a rising line.
      - text: B
        feedback: A line is the wrong shape here, but every point has a say in it.
      - text: C
        feedback: The stray point tilts the line, but the other ten have a clear slope of their own.
      - text: D
        correct: true
        feedback: Without it every $x$ is 8, and there is no slope to fit. Yet its residual is zero, since the line goes wherever it goes.

  - text: |
      ## Who steers the line?

      A point can steer the line so well that it leaves no residual to give it away. With one predictor a
      scatter plot will show it. With five you need numbers.

      Back to the yearly `income` of 235 Belgian households, and what they spent on `food` (Engel, 1857, by
      way of Koenker and Bassett, 1982, and statsmodels; public domain). [Logs](categories-and-logs.html) suit them. But now we stay
      in francs, where one household is far richer than the rest.

  - explore: engel-drag-the-richest
    title: One household against 234
    prompt: >-
      The ringed household starts about where it really is. Drag it up onto the dashed line. Then
      take it to an income of 1,000, and as far from the line as you can. Where does it tilt the line most?
      The lower panel shows each household's leverage, and its residual in standard deviations.
    alt: >-
      Food spending against income, with one household that you move, and the line fitted with and
      without it. Below, each household's standardised residual against its leverage, with curves where
      Cook's distance is 1.
    controls:
      earns: {label: Its income, min: 400, max: 5000, step: 50, value: 4950}
      spends: {label: Its food bill, min: 100, max: 3000, step: 25, value: 1825}
    handles:
      - {label: The richest household, x: earns, y: spends}
    code: |
      others = income < income.max()
      px, py = income[others], food[others]
      ends = np.array([0, 5300])
      without = np.polyfit(px, py, 1)

      fig, (ax, chart) = plt.subplots(
          2, figsize=(5.2, 5.4), height_ratios=[3, 2])
      ax.set(xlim=ends, ylim=(0, 3200),
             xlabel="Income (francs)", ylabel="Food (francs)")
      ax.plot(px, py, "o", ms=3.5, mew=0, alpha=0.6)
      ax.plot(ends, np.polyval(without, ends), "--",
              color="0.55", label="Without it")
      line, = ax.plot([], [], "C1", lw=2, label="With it")
      point, = ax.plot([], [], "C1o", ms=8)
      fig.legend(loc="outside upper center", ncols=2)

      chart.set(xlim=(0, 0.3), ylim=(-17, 17),
                xlabel="Leverage, h", ylabel="Std. residual, r")
      hs = np.linspace(0.005, 0.3, 120)
      edge = np.sqrt(2 * (1 - hs) / hs).clip(max=17)
      for side in (1, -1):
          chart.fill_between(hs, side * edge, side * 17,
                             color="C4", alpha=0.2, lw=0)
      chart.text(0.15, 10, "Cook's distance above 1",
                 ha="center")
      rest, = chart.plot([], [], "C0o", ms=3.5, mew=0)
      moved, = chart.plot([], [], "C1o", ms=8)

      def draw(earns, spends):
          xs, ys = np.append(px, earns), np.append(py, spends)
          coef = np.polyfit(xs, ys, 1)
          e = ys - np.polyval(coef, xs)
          dx = xs - xs.mean()
          h = 1 / len(xs) + dx**2 / (dx @ dx)
          r = e / np.sqrt(e @ e / (len(xs) - 2) * (1 - h))
          cook = r[-1]**2 / 2 * h[-1] / (1 - h[-1])

          line.set_data(ends, np.polyval(coef, ends))
          point.set_data([earns], [spends])
          rest.set_data(h[:-1], r[:-1])
          moved.set_data(h[-1:], r[-1:])
          return (f"Leverage {h[-1]:.3f}, standardised "
                  f"residual {r[-1]:.1f}, Cook's distance "
                  f"{cook:.2f}. The slope is {coef[0]:.3f} "
                  f"with it and {without[0]:.3f} without.")

  - text: |
      You met leverage and Cook's distance in [least squares](least-squares.html). Now you can build
      them. Put $b = (X^\top X)^{-1} X^\top y$ into $\hat y = Xb$, and the fitted values turn out to be
      one matrix times $y$:

      $$\hat y = Hy, \quad H = X (X^\top X)^{-1} X^\top$$

      $H$ is the **hat matrix**. Its diagonal entry $h_i$ is row $i$'s **leverage**: raise $y_i$ by 1,
      and its own fitted value follows by $h_i$.

  - demo: engel-fit
    prompt: Fit the line, and keep its design matrix `X`, its residuals `e` and the errors' estimated SD `s`.
    code: |
      fit = ols("foodexp ~ income", households)
      X, e, s = fit.X, fit.residuals, fit.sigma
      print(X.shape)
      print(f"Slope {fit.coef[1]:.3f}, SE {fit.se[1]:.3f}")

  - exercise: engel-leverage
    title: Leverage from the hat matrix
    prompt: Compute the hat matrix `H` from the design matrix `X`. Then take from it `h`, a flat array with each household's leverage.
    code: |
      H = ______
      h = ______
      print(f"Sum {np.sum(h):.2f}, largest {np.max(h):.3f}")
    solution: [X @ np.linalg.inv(X.T @ X) @ X.T, np.diag(H)]
    check: ["np.asarray(H)[::20]", h]
    retest: households["income"] = households["income"][::-1]
    hints:
      - "`H` turns 235 outcomes into 235 fitted values, so it is 235 by 235. Use `@` for each product."
      - Given a square matrix, `np.diag` returns its diagonal.
    mistakes:
      - answer: [X @ np.linalg.inv(X.T @ X) @ X.T, H.sum(axis=1)]
        feedback: With an intercept, every row of `H` sums to 1. A leverage is one entry of the row, the weight on the household's own outcome.
      - answer: [X @ (X.T @ X)**-1 @ X.T, np.diag(H)]
        feedback: "`**-1` and `1 / A` take the reciprocal of each element. The formula needs the matrix inverse."
      - answer: [X @ X.T, np.diag(H)]
        feedback: The middle factor, the inverse of $X^\top X$, is missing.
      - answer: [np.linalg.inv(X.T @ X) @ X.T, np.diag(H)]
        feedback: That matrix turns $y$ into the two coefficients. One more factor turns those into fitted values.
    alternatives:
      - ["X @ np.linalg.solve(X.T @ X, X.T)", H.diagonal()]
      - [X @ np.linalg.pinv(X), fit.leverage]
    explanation: >-
      Leverages always sum to $k$, the number of coefficients, so here they average 0.0085. The richest
      household has 0.255, about 30 times its share.

  - text: |
      A row with high leverage drags the line toward itself, and so hides its own miss. If the errors are
      independent with one variance $\sigma^2$, residual $i$ has variance $\sigma^2 (1 - h_i)$. The
      **standardised residual** allows for that:

      $$r_i = \frac{e_i}{s \sqrt{1 - h_i}}$$

      **Cook's distance** adds up the squared moves of all the fitted values when row $i$ is left out, in
      units of $k s^2$. It needs no refitting, since it comes to surprise times a factor that grows with leverage:

      $$D_i = \frac{r_i^2}{k} \cdot \frac{h_i}{1 - h_i}$$

  - exercise: engel-cooks-distance
    title: Cook's distance
    prompt: From `e`, `s` and `h`, compute every household's standardised residual and Cook's distance. Count the intercept in $k$.
    code: |
      r = ______
      cook = ______
      print("Largest three:", np.sort(cook)[-3:].round(2))
    solution: [e / (s * np.sqrt(1 - h)), r**2 / 2 * h / (1 - h)]
    check: [r, cook]
    retest: households["income"] = households["income"] + households["foodexp"]
    hints:
      - "`e` and `h` hold one value for each household, so the formulas work on whole arrays. Mind the brackets under the fraction."
      - This model has two coefficients.
    mistakes:
      - answer: [e / s, r**2 / 2 * h / (1 - h)]
        feedback: That treats every residual as equally variable. Those with high leverage vary less, so divide by $\sqrt{1 - h}$ too.
      - answer: [e / s * np.sqrt(1 - h), r**2 / 2 * h / (1 - h)]
        feedback: You multiplied by $\sqrt{1 - h}$, where the formula divides. Check your brackets.
      - answer: [e / (s * (1 - h)), r**2 / 2 * h / (1 - h)]
        feedback: $1 - h$ scales the residual's *variance*. Its standard deviation needs the square root.
      - answer: [e / (s * np.sqrt(1 - h)), r**2 * h / (1 - h)]
        feedback: Your distances are twice too large. Divide by $k$, which counts the intercept as well as the slope.
    alternatives:
      - [e / np.sqrt(s**2 * (1 - h)), "e**2 * h / (X.shape[1] * s**2 * (1 - h)**2)"]
    explanation: >-
      The richest household has $D = 9.28$, and the next largest is 0.67. The library has these as
      `fit.leverage` and `fit.cooks_distance`, and `plots.influence(fit)` draws them, with
      *studentised* residuals: like $r_i$, but with $s$ from a fit without that row.

  - question: engel-what-to-do
    prompt: Without the richest household, the slope goes from 0.485 to 0.547. What should you do?
    choices:
      - text: Delete it, since its Cook's distance is above 1.
        feedback: That threshold says where to look, not what is wrong. Deleting whatever disagrees with a model makes the model look better than it is.
      - text: Check its record for a mistake.
        correct: true
        feedback: A slip of the pen, or a household that does not belong in the study, is a reason to mend or drop the row.
      - text: Ask whether a straight line still holds at such an income.
        correct: true
        feedback: People can only eat so much. This row may be the best evidence that the curve bends.
      - text: Report the slope both with it and without it.
        correct: true
        feedback: Your reader should know when a result leans on one row.
    explanation: Cook's distance leaves out one row at a time. Two odd rows side by side can cover for each other, so keep plotting.

  - text: |
      ## Weights

      Look at the households again: the richer they are, the more their food bills scatter. HC3 would
      allow for that in the standard error. But should a noisy row have as much say in the *line* as a quiet one?

      The **Gauss-Markov theorem** says when it should. Suppose that, given $X$, the errors have mean
      zero, are uncorrelated, and share one variance. Then of all unbiased estimates that are linear in
      $y$ (weighted sums of the outcomes), least squares has the smallest variance. The errors need not be
      normal.

      If only the equal variance fails, the smallest variance belongs to **weighted least squares**,
      which minimises

      $$\sum_i w_i e_i^2, \quad w_i \propto \frac{1}{\operatorname{Var}(\varepsilon_i)}$$

  - exercise: engel-weights
    title: Trust the quiet rows more
    prompt: |
      Suppose that the errors' *standard deviation* is proportional to `income`. Set `w` to the weights that
      this calls for. Only their ratios matter.
    code: |
      w = ______
      weighted = ols("foodexp ~ income", households,
                     weights=w)
      slope, se = weighted.coef[1], weighted.se[1]
      print(f"Slope {slope:.3f}, SE {se:.3f}")
    solution: 1 / income**2
    check: [np.asarray(w) / np.sum(w)]
    retest: households["income"] = households["income"] + households["foodexp"]
    hints:
      - If the standard deviation is proportional to income, what is the variance proportional to?
      - The noisier a row, the *less* it should count.
    mistakes:
      - answer: 1 / income
        feedback: That is one over the standard deviation. A weight is one over the *variance*.
      - answer: income**2
        feedback: That is the variance itself, so the noisiest households count most. Turn it upside down.
      - answer: income
        feedback: That gives the noisiest households the most say. A weight is one over the variance.
      - answer: 1 / np.sqrt(income)
        feedback: To get from a standard deviation to a variance, square it. You took the root.
      - answer: 1 / np.var(income)
        feedback: That is one number, from the spread of the *incomes*. Each household needs a weight of its own, from the variance of its error.
    alternatives:
      - (income.mean() / income)**2
      - households["income"]**-2.0
    explanation: >-
      The slope is now 0.574, and no household has a Cook's distance above 0.1. Its standard error looks no
      better, but the unweighted one was falsely small: HC3 makes that 0.066. If the line were right, both
      fits would be aiming at the same slope. So a move this large is one more hint that the truth bends, as the logs suggested.

  - exercise: engel-plot-the-weighted
    title: Did the funnel close?
    prompt: |
      If the weights are right, each residual times $\sqrt{w_i}$ has about the same spread. Use the `w` that
      you are given here, and do not rescale it. Draw one scatter plot, on ordinary axes, with `income` across and
      `weighted.residuals` times the root of `w` up.
    code: |
      ______
      plt.xlabel("Income (francs)")
      plt.ylabel("Weighted residual")
    solution: plt.scatter(income, np.sqrt(w) * weighted.residuals)
    plot: true
    retest: households["income"] = households["income"] + households["foodexp"]
    hints:
      - "`plt.scatter(across, up)` takes two arrays of the same length."
      - Multiply the residuals by `np.sqrt(w)`, element by element.
    mistakes:
      - answer: plt.scatter(income, weighted.residuals)
        feedback: Those residuals are still in francs, so they fan out however good the weights are. Scale each by the root of its weight.
      - answer: plt.scatter(income, w * weighted.residuals)
        feedback: The weights apply to *squared* residuals. A residual itself takes the root of its weight.
      - answer: plt.scatter(income, np.sqrt(w) * e)
        feedback: Those are the residuals of the unweighted fit. Use `weighted.residuals`.
    alternatives:
      - plt.plot(income, weighted.residuals / income, "o")
      - plt.scatter(households["income"], weighted.weighted_residuals)
    explanation: The band is far more even. The richest household is still low, but no longer the worst miss.

  - demo: engel-wrong-weights
    prompt: >-
      Now break it. Here the line is right by construction, and the errors' SD is proportional to income
      raised to `power`. Set `power` to 0, for equal noise, and run again. Which estimate is the steadier now?
    code: |
      power = 1
      sd = 100 * (income / 1000)**power

      def slope_sd(weights):
          # The slope is c @ y, so its
          # variance is the sum of c² sd².
          XtW = X.T * weights
          c = np.linalg.solve(XtW @ X, XtW)[1]
          return np.sqrt(c**2 @ sd**2)

      print("The slope's SD over samples")
      print(f"Unweighted: {slope_sd(1):.3f}")
      print(f"Weighted:   {slope_sd(1 / income**2):.3f}")

  - question: engel-wrong-weights-cost
    prompt: >-
      The line is right and the errors are independent, but your weights, computed from $x$ alone, do not
      match the noise. What can go wrong?
    choices:
      - text: The slope is biased.
        feedback: With the line right, any positive weights that depend only on $x$ leave it unbiased.
      - text: The slope varies more from sample to sample than it has to.
        correct: true
        feedback: It can even do worse than no weights at all, as it does with `power = 0`.
      - text: The classical standard error is wrong.
        correct: true
        feedback: It takes your weights at their word. `weighted.robust("HC3")` does not.

  - text: |
      ## Rows that come in groups

      In [the four assumptions](assumptions.html), errors shared within ten clusters raised 43% false
      alarms. HC3 would be no help. To see why, write the sandwich for a model with one predictor. Give
      each row a **score**, its pull on the slope:

      $$u_i = (x_i - \bar x)\, e_i$$

      The HC0 variance of the slope is then $\sum u_i^2 / S_{xx}^2$, where $S_{xx} = \sum (x_i - \bar x)^2$. Squaring each pull alone assumes that
      rows pull independently. If the rows of a group pull *together*, add them up first, and square
      afterwards. That gives the **clustered** variance:

      $$\frac{1}{S_{xx}^2} \sum_{\text{groups}} \Big( \sum_{i \text{ in group}} u_i \Big)^2$$

      Do firms that are worth more invest more? We fit a log-log model to 11 US firms, each seen in the 20 years from 1935 to
      1954. The data are from Grunfeld's thesis, by way of Kleiber and Zeileis (2008) and statsmodels, and are in
      the public domain.

  - demo: grunfeld-residuals
    prompt: Each row of dots is one firm. Are these 220 separate pieces of news?
    alt: >-
      Residuals in eleven rows, one for each firm. Three firms lie wholly above zero, and three wholly
      below it.
    code: |
      pooled = ols("log(invest) ~ log(value)", firms)
      firm = firms["firm"]
      worth = np.log(firms["value"])
      dx = worth - worth.mean()
      u = dx * pooled.residuals
      sxx = dx @ dx
      print(f"Slope:        {pooled.coef[1]:.3f}")
      print(f"Classical SE: {pooled.se[1]:.3f}")
      print(f"HC0 SE:       {np.sqrt(u @ u) / sxx:.3f}")
    fold: |
      plt.axvline(0, color="C1", lw=1)
      plt.scatter(pooled.residuals, firm, s=14, alpha=0.6)
      plt.xlabel("Residual (log investment)")

  - exercise: grunfeld-cluster
    title: Add first, then square
    prompt: |
      The array `firm` names each row's firm. From it, the scores `u` and `sxx`, compute the slope's
      clustered standard error by the formula above, with no small-sample correction. Use as many lines as you
      like, and call the result `cluster_se`.
    code: |
      names = np.unique(firm)
      ______
      print(f"Clustered SE: {cluster_se:.3f}")
    solution: |
      totals = [u[firm == name].sum() for name in names]
      cluster_se = np.sqrt(np.sum(np.square(totals))) / sxx
    check: [cluster_se]
    retest: firms["invest"] = firms["invest"] + firms["capital"]
    hints:
      - "`u[firm == name]` holds the scores of one firm. You need one total for each of the `names`."
      - Square the 11 totals, add them up and divide by `sxx**2`. That is a variance, so one step remains.
    mistakes:
      - answer: |
          squares = [np.sum(u[firm == name]**2) for name in names]
          cluster_se = np.sqrt(np.sum(squares)) / sxx
        feedback: That is HC0 again. Each score was squared on its own, so the groups made no difference. Add within a firm first.
      - answer: |
          totals = [u[firm == name].sum() for name in names]
          cluster_se = np.sum(np.square(totals)) / sxx**2
        feedback: That is the variance. A standard error is its square root.
      - answer: |
          totals = [u[firm == name].mean() for name in names]
          cluster_se = np.sqrt(np.sum(np.square(totals))) / sxx
        feedback: You averaged each firm's scores. Twenty years pull twenty times, so add them.
      - answer: |
          totals = [u[firm == name].sum() for name in names]
          cluster_se = np.sqrt(np.sum(np.square(totals)) / sxx)
        feedback: The variance is divided by the *square* of `sxx`.
      - answer: cluster_se = pooled.robust("cluster", groups="firm").se[1]
        feedback: That includes the library's small-sample correction, which the formula above leaves out.
    alternatives:
      - |
        meat = 0
        for name in names:
            meat += sum(u[firm == name])**2
        cluster_se = (meat / sxx**2)**0.5
      - cluster_se = pooled.robust("cluster", groups="firm", adjust=False).se[1]
    explanation: >-
      It is 0.143, against the classical 0.037. In practice, write
      `pooled.robust("cluster", groups="firm")`. For $G$ groups, that enlarges the standard error a little and tests
      with $G - 1$ degrees of freedom.

  - text: |
      Does it cure the false alarms? Here is that simulated world again, with no true slope and ten rows
      in each cluster. The clustered test is the library's, with its small-sample correction:

      | Clusters | Classical | Clustered |
      |---|---|---|
      | 10 | 43% | 12% |
      | 50 | 41% | 7% |
      | 400 | 40% | 5% |

      It does, provided that the clusters are independent of each other, that there are many, and that no
      few of them dominate. What counts is the number of *clusters*. With only 11 firms,
      even our larger standard error deserves doubt.

  - question: grunfeld-copied-rows
    prompt: >-
      The most extreme cluster is a row and its copies. A slope's classical standard error is 0.6, from
      several hundred rows. By accident you fit again with every row appearing nine times. About what does
      the classical standard error become?
    answer: 0.2
    compute: 0.6 / np.sqrt(9)
    tolerance: 0.005
    hints:
      - The standard error is $s / \sqrt{S_{xx}}$. Which of the two changes when every row appears nine times?
      - The residuals are the same, so $s$ hardly moves. $S_{xx}$ is a sum over all the rows.
    mistakes:
      - {answer: 0.6, tolerance: 0.005, feedback: "That is what it *should* be, since you have learnt nothing. But the formula believes in every row."}
      - {answer: 0.067, tolerance: 0.004, feedback: "The variance falls ninefold. The standard error is its root."}
      - {answer: 1.8, tolerance: 0.01, feedback: "More rows make $S_{xx}$ larger, and it is below the fraction line."}
    explanation: Three times the apparent precision, from no news at all. Clustering on the original row would see through it.

  - text: |
      ## Rows that follow each other

      A time series has no separate groups: each day is linked to its neighbours. **Newey-West** standard errors
      keep the products of scores up to $L$ steps apart, and fade them with distance. With $t$ counting the rows in time
      order, the products $j$ steps apart, over all the pairs that the series has, add up to

      $$g_j = \sum_t u_t \, u_{t-j}$$

      and the slope's variance is

      $$\frac{1}{S_{xx}^2} \Big[ g_0 + 2 \sum_{j=1}^{L} \Big(1 - \frac{j}{L + 1}\Big) g_j \Big]$$

      With a **lag** of $L = 0$ that variance is HC0. Try it on the wandering errors that raised 52% false alarms.

  - explore: newey-west-alarms
    title: How much memory to allow for?
    prompt: >-
      There is no true trend. Raise the lag: how low can you get the false alarms with 100 days? And with
      1,000? Then take the memory away. Is a long lag free?
    alt: >-
      One simulated series with its fitted trend. Below it, bars for the false-alarm rates of the classical
      and Newey-West tests, beside a line at 5%.
    controls:
      lag: {label: Lag L, min: 0, max: 40, step: 1, value: 0}
      rho: {label: Memory ρ, min: 0, max: 0.9, step: 0.1, value: 0.8}
      days:
        label: Days
        options: ["100", "300", "1000"]
    code: |
      from functools import cache, lru_cache
      from scipy.special import stdtrit

      @cache
      def shocks(n):
          """1,000 studies, one a column."""
          return np.random.default_rng(0).normal(size=(n, 1000))

      def outcomes(rho, n):
          ys = shocks(n).copy()
          ys[0] /= np.sqrt(1 - rho**2)
          for t in range(1, n):
              ys[t] += rho * ys[t - 1]
          return ys

      @lru_cache(1)
      def studies(rho, n):
          ys = outcomes(rho, n)
          first = ys[:, 0].copy()
          xs = np.linspace(-1, 1, n)
          pull = np.einsum("t,ts", xs, ys)
          ys -= ys.mean(axis=0)
          ys -= xs[:, None] * (pull / (xs @ xs))
          plain = np.einsum("ts,ts->s", ys, ys) / (n - 2)
          # Running totals of the scores, padded with zeros.
          totals = np.zeros((n + 82, 1000))
          ys *= xs[:, None]
          np.cumsum(ys, axis=0, out=totals[41:-41])
          return first, pull, plain * (xs @ xs), totals

      fig, (ax, rates) = plt.subplots(
          2, figsize=(5.2, 4.2), height_ratios=[5, 2])
      ax.set(xlim=(-1, 1), ylim=(-9, 9), ylabel="Outcome",
             title="One of the 1,000 studies")
      ax.set_xticks([-0.85, 0.85], ["First day", "Last day"])
      ax.tick_params(axis="x", length=0)
      series, = ax.plot([], [], lw=0.9)
      fitted, = ax.plot([], [], "C1", lw=2)
      bars = rates.barh(["Newey-West", "Classical"], [0, 0],
                        color=["C2", "C1"])
      rates.set(xlim=(0, 75), ylim=(-0.6, 1.6),
                xticks=[5, 20, 40, 60],
                xlabel="False alarms (%)")
      promise, = rates.plot([], [], "--", color="0.2", lw=1)

      def draw(lag, rho, days):
          n = int(days)
          first, pull, classical, totals = studies(rho, n)
          # The faded products equal the squared sums of
          # every run of lag + 1 scores, over lag + 1.
          runs = totals[lag + 1:] - totals[:-lag - 1]
          faded = np.einsum("ts,ts->s", runs, runs) / (lag + 1)
          cut = stdtrit(n - 2, 0.975)**2
          shares = [100 * np.mean(pull**2 > cut * meat)
                    for meat in (faded, classical)]

          xs = np.linspace(-1, 1, n)
          series.set_data(xs, first)
          fitted.set_data(
              xs, first.mean() + xs * pull[0] / (xs @ xs))
          for bar, share in zip(bars, shares):
              bar.set_width(share)
          promise.set_data([5, 5], [-0.6, 1.6])
          return (f"False alarms: classical {shares[1]:.1f}%, "
                  f"Newey-West {shares[0]:.1f}%. "
                  "Both promise 5%.")

  - text: |
      Too short a lag misses some of the memory. Too long a lag makes the standard error noisy, and too small on
      average. With $\rho = 0.8$ and 100 days, the best lag still leaves about 25% false alarms. With 1,000
      days and a lag of 30 they are down to about 10%. So the cure needs a memory that fades, and a series
      far longer than that memory.

      Now a real series: the Nile's yearly flow at Aswan from 1871 to 1970. It is from Cobb (1978), by way
      of statsmodels, and is in the public domain.

  - demo: nile-trend
    alt: >-
      The Nile's yearly flow with a falling fitted line. The flow is high until just before 1900, drops, and
      then stays about level.
    code: |
      trend = ols("volume ~ year", nile)
      dx = nile["year"] - nile["year"].mean()
      u = dx * trend.residuals
      sxx = dx @ dx
      print(f"Slope {trend.coef[1]:.2f}, SE {trend.se[1]:.2f}")
    fold: |
      plt.plot(nile["year"], nile["volume"], ".-", lw=0.9)
      plt.plot(nile["year"], trend.fitted, "C1")
      plt.xlabel("Year")
      plt.ylabel("Flow (100 million m³)")

  - exercise: nile-newey-west
    title: Let neighbours pull together
    prompt: |
      `u` now holds the Nile's scores in time order, and `sxx` belongs to its years. Finish the loop, so that
      `meat` ends as the square bracket in the Newey-West formula.
    code: |
      L = 4
      meat = u @ u
      for j in range(1, L + 1):
          ______
      nile_se = np.sqrt(meat) / sxx
      print(f"Newey-West SE: {nile_se:.2f}")
    solution: |
      g = u[j:] @ u[:-j]
      meat += 2 * (1 - j / (L + 1)) * g
    check: [meat]
    retest: nile["volume"] = np.sqrt(nile["volume"])
    hints:
      - "`u[j:]` drops the first `j` scores and `u[:-j]` the last `j`. Side by side, they pair each year with the one `j` before it."
      - Each pass adds one term to `meat`. It has three factors, which are 2, the fading weight and $g_j$.
    mistakes:
      - answer: meat += (1 - j / (L + 1)) * (u[j:] @ u[:-j])
        feedback: The factor 2 is missing. Each pair counts twice, as $2ab$ does in $(a + b)^2$.
      - answer: meat += 2 * (u[j:] @ u[:-j])
        feedback: The fading weight is missing. Without it the variance can even come out negative.
      - answer: meat += 2 * (1 - j / L) * (u[j:] @ u[:-j])
        feedback: That weight is already zero at lag $L$. Divide by $L + 1$.
      - answer: meat += 2 * (1 - j / (L + 1)) * (u @ np.roll(u, j))
        feedback: That wraps around, and pairs the first years with the last. They are a century apart.
    alternatives:
      - |
        for t in range(j, len(u)):
            meat = meat + 2 * (L + 1 - j) / (L + 1) * u[t] * u[t - j]
    explanation: >-
      It is 0.70, against the classical 0.52, and `trend.robust("newey-west", lag=4)` agrees. But look at the
      plot again. The flow seems to drop once, just before 1900, and no standard error can turn a step into
      a steady trend.

  - text: |
      ## The bootstrap

      So far our standard errors have come from formulas. What each stands for is the spread of the slope over
      new samples, and we cannot draw those. The **bootstrap** lets our sample stand in for the population:

      1. Draw $n$ of its $n$ rows at random, *with replacement*. Some come up more than once, and others not at all.
      2. Fit the line to those rows, and keep the slope.
      3. Repeat many times. The SD of those slopes is the standard error.

      Back to the households, without weights.

  - demo: bootstrap-draws
    prompt: Each row of `draws` is one resample, given as positions in the data.
    code: |
      n = len(income)
      rng = np.random.default_rng(3)
      draws = rng.integers(n, size=(500, n))

      def slope_of(x, y):
          dx = x - x.mean()
          return dx @ y / (dx @ dx)

      print(draws.shape)
      print(np.sort(draws[0])[:10])

  - exercise: bootstrap-the-slope
    title: Resample the households
    prompt: |
      Make `slopes`, with the slope of `food` on `income` in each of the 500 resamples in `draws`. Use
      `slope_of(x, y)`, and draw no new random numbers. Then set `boot_se` to the bootstrap standard error.
    code: |
      ______
      print(f"Bootstrap: {boot_se:.3f}")
      print(f"HC3:       {fit.robust('HC3').se[1]:.3f}")
      print(f"Classical: {fit.se[1]:.3f}")
    solution: |
      slopes = [slope_of(income[rows], food[rows])
                for rows in draws]
      boot_se = np.std(slopes, ddof=1)
    check: [np.sort(slopes), boot_se]
    relative_tolerance: 0.002
    retest: households["income"] = households["income"] + households["foodexp"]
    hints:
      - Loop with `for rows in draws`. Then `income[rows]` holds the incomes of one resample.
      - A household's income and its food bill must stay together, so index both by the same `rows`.
      - The standard error is the plain standard deviation of the 500 slopes.
    mistakes:
      - answer: |
          slopes = [slope_of(income, food[rows]) for rows in draws]
          boot_se = np.std(slopes, ddof=1)
        feedback: You resampled the food bills and left the incomes in place. That breaks up the households, so the slopes centre on zero.
      - answer: |
          slopes = [slope_of(food[rows], income[rows]) for rows in draws]
          boot_se = np.std(slopes, ddof=1)
        feedback: Those are slopes of income on food. `slope_of` takes the predictor first.
      - answer: |
          slopes = [slope_of(income[rows], food[rows]) for rows in rng.integers(n, size=(500, n))]
          boot_se = np.std(slopes, ddof=1)
        feedback: That is a sound bootstrap, but of new resamples. Use those in `draws`, so that we all get the same slopes.
      - answer: |
          slopes = [slope_of(income[rows], food[rows]) for rows in draws]
          boot_se = np.std(slopes, ddof=1) / np.sqrt(500)
        feedback: Dividing by the root of 500 gives the error of the slopes' *average*, which more resamples would shrink to nothing. Their SD is already the standard error.
    alternatives:
      - |
        slopes = np.empty(len(draws))
        for i, rows in enumerate(draws):
            slopes[i] = np.polyfit(income[rows], food[rows], 1)[0]
        boot_se = slopes.std()
    explanation: >-
      About 0.05, against 0.066 from HC3 and only 0.014 from the classical formula. Resampling whole rows
      keeps each income with its own noise, so it does not assume equal variance.

  - demo: bootstrap-histogram
    prompt: The middle 95% of the slopes make a rough **percentile interval**. What makes them spread so widely?
    alt: >-
      A wide, lumpy histogram of 500 bootstrap slopes. Resamples without the richest household lie on the
      right. The more often they hold it, the further left they lie.
    code: |
      low, high = np.percentile(slopes, [2.5, 97.5])
      print(f"Middle 95%: {low:.2f} to {high:.2f}")
      copies = np.sum(draws == income.argmax(), axis=1)
    fold: |
      groups = [np.array(slopes)[np.minimum(copies, 2) == times]
                for times in (0, 1, 2)]
      plt.hist(groups, bins=30, stacked=True,
               label=["not at all", "once", "twice or more"])
      plt.legend(title="Richest household drawn",
                 loc="upper left")
      plt.margins(y=0.6)
      plt.xlabel("Slope in a resample")
      plt.ylabel("Resamples")

  - question: bootstrap-left-out
    prompt: >-
      A resample is 235 independent draws from the 235 households. In what percentage of all possible
      resamples is the richest household missing? Answer to the nearest whole number.
    answer: 36.7
    compute: 100 * (1 - 1 / 235)**235
    tolerance: 0.5
    unit: "%"
    hints:
      - What is the chance that *one* draw misses that household?
      - All 235 draws have to miss it, and chances of independent events multiply.
    mistakes:
      - {answer: 63.3, tolerance: 0.5, feedback: That is how often it is drawn at least once.}
      - {answer: 99.6, tolerance: 0.5, feedback: "That is the chance that one draw misses it. There are 235 draws."}
    explanation: >-
      About 37%, and those resamples tend to have the steepest slopes. When one row matters this much, the sample
      is a poor stand-in for the population, and the interval is only rough.

  - question: bootstrap-the-firms
    prompt: You want to bootstrap the slope for the 11 firms, each seen for 20 years. What should you draw with replacement?
    choices:
      - text: 220 single rows
        feedback: That treats the rows as independent, and gives about the same too-small answer as HC0.
      - text: 11 whole firms, each with all of its years
        correct: true
        feedback: Resample the units that are independent. As with clustered errors, 11 is rather few.
      - text: 220 single rows, but in a million resamples
        feedback: More resamples only pin down the same wrong answer more precisely.

  - text: |
      ## Recap

      - The same summary can come from very different data. Plot them.
      - Leverage comes from $X$ alone, and Cook's distance combines it with the residual. A large one is a
        reason to look, not to delete.
      - If the line is right and the errors are uncorrelated, weights of 1/variance give the steadiest
        linear unbiased estimate.
      - Clustered standard errors need many independent groups, and Newey-West's a long series. Neither moves
        the line, or mends a wrong one.
      - The bootstrap needs you to resample whatever is independent.

      So far we have asked how sure we are of a slope. Another question is how well a model can
      [predict](prediction.html).

  - written: influence-advise-a-colleague
    prompt: |
      A colleague has test scores for 600 pupils in 12 schools, six of which chose a new textbook. She
      regresses the score on a dummy for the textbook, deletes the five pupils with the largest Cook's distance,
      and reports a tiny p-value with HC3 standard errors.

      In four or five sentences, say what you would change and why, and what doubt would remain.
    model_answer: |
      I would put the five pupils back, unless their records are wrong or they do not belong in the study: a large
      Cook's distance is a reason to look, and deleting the worst misses makes the standard error too small.
      If the result depends on them, she should report it both ways.

      Pupils in one school share teachers and the textbook, so their errors are probably correlated, and HC3
      allows only for unequal variance. She should cluster by school, which will probably widen the interval a
      good deal. Even then 12 clusters are few, so the test may still reject too often, and since the schools
      chose the book, no standard error can show that it *caused* the gap.
