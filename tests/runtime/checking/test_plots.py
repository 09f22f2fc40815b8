"""A plot is judged by what is drawn, whichever library draws it."""

import pytest
from runtime.lab import Lab

from lab_runtime.checking.values import LABELLED_PLOT, PLOT

SETUP = """
import matplotlib.pyplot as plt, numpy as np, pandas as pd, seaborn as sns
from lab_core import load, ols, plots
cars = load("mtcars").to_pandas()
x, y = cars["wt"].to_numpy(), cars["mpg"].to_numpy()
b, a = np.polyfit(x, y, 1)
fit = ols("mpg ~ wt", cars)
e, fitted = y - a - b * x, a + b * x
means = cars.groupby("cyl")["mpg"].mean()
bell = lambda z: np.exp(-z**2 / 2) / np.sqrt(2 * np.pi)
bend = lambda z: np.polyval(np.polyfit(x, y, 2), z)
grid = np.linspace(x.min(), x.max(), 100)
"""
DOTS = "plt.scatter(x, y); "
GROUPS = "groups = [g.mpg for _, g in cars.groupby('cyl')]; "
MONTHS = "s = pd.Series(y, pd.date_range('2020-01-31', periods=32, freq='ME')); "

# For each solution: answers that are right, and wrong ones with words that their feedback holds.
CASES = {
    "points": ("plt.scatter(x, y)", [
        "plt.plot(x, y, 'o')",
        "cars.plot.scatter('wt', 'mpg', c='hp')",
        "cars.plot(x='wt', y='mpg', style='.')",
        "sns.scatterplot(cars, x='wt', y='mpg', hue='cyl', size='hp', style='am')",
        "sns.relplot(cars, x='wt', y='mpg')",
        "sns.jointplot(cars, x='wt', y='mpg')",
        "sns.regplot(cars, x='wt', y='mpg', n_boot=20)",
        "plt.scatter(x[::-1], y[::-1], s=80, c=y); plt.colorbar(); plt.grid()",
        "for _, g in cars.groupby('cyl'): plt.plot(g.wt, g.mpg, 'x')",
        "for i in range(32): plt.scatter(x[i], y[i]); plt.annotate(str(i), (x[i], y[i]))",
        "plt.errorbar(x, y, yerr=1, fmt='o', capsize=3)",
        DOTS + "plt.scatter(x[:3], y[:3], c='red'); plt.axhline(y.mean()); plt.axvspan(2, 3)",
        DOTS + "plt.show(); plt.close()",
        DOTS + "plt.show(); plt.xlabel('too late')",
        DOTS + "plt.xticks([2, 3, 4, 5], ['2k', '3k', '4k', '5k']); plt.xlim(0, 9)",
        DOTS + "plt.plot([3], [3], 'o', alpha=0); plt.scatter([np.nan], [3])",
        "fig, ax = plt.subplots(); ax.scatter(x, y); plt.close(fig); fig",
        "plt.hist(y); plt.figure(); " + DOTS,
        "plt.subplots(2, 2)[1][1, 0].scatter(x, y)",
        "plt.scatter(x.astype('float32'), y.astype('float32'))",
    ], {
        "plt.scatter(y, x)": "axes are swapped",
        "plt.plot(x, y)": "joins the points with a line, but does not mark them",
        "plt.plot(x, y, 'o-')": "back and forth between the points",
        "plt.scatter(x[1:], y[1:])": "some are missing",
        DOTS + "plt.scatter(x, cars.qsec)": "others that do not belong",
        "plt.scatter(x, np.log(y))": "right x values, but not the right y values",
        "plt.scatter(cars.hp, y)": "right y values, but not the right x values",
        "plt.scatter(np.sort(x), np.sort(y))": "paired wrongly",
        "plt.scatter(cars.hp, cars.qsec)": "not in the right places",
        "plt.scatter(x, y + 0.1)": "not the right y values",
        DOTS + "plt.yscale('log')": "y axis has a log scale, and it should be linear",
        DOTS + "plt.close()": "shows no figure",
        "x, y": "shows no figure",
        "plt.hexbin(x, y)": "shows no figure with points",
        "plt.subplot(projection='3d').scatter(x, y)": "shows no figure with points",
        "plt.bar(x, y)": "has no points",
        "sns.relplot(cars, x='wt', y='mpg', col='am')": "should have 1 panel, and yours has 2",
    }),
    "a fitted line": (DOTS + "plt.plot(grid, a + b * grid)", [
        DOTS + "plt.plot(x, fitted)",
        DOTS + "plt.plot(x, fitted, 'o-')",
        DOTS + "plt.plot([0, 6], [a, a + 6 * b], 'r--')",
        DOTS + "plt.plot([5, 2], [a + 5 * b, a + 2 * b])",
        DOTS + "plt.axline((0, a), slope=b)",
        DOTS + "plt.axline((1, a + b), (2, a + 2 * b))",
        DOTS + "plt.plot(grid, 37.285 - 5.344 * grid)",
        DOTS + "z = np.arange(0, 6, 1e-4); plt.plot(z, a + b * z)",
        DOTS + "plt.plot(x, fitted); plt.vlines(x, y, fitted)",
        "plots.fitted_line(fit)",
        "sns.regplot(x=x, y=y, n_boot=20)",
        "sns.lmplot(cars, x='wt', y='mpg', ci=None)",
        "sns.scatterplot(x=x, y=y); sns.lineplot(x=x, y=fitted)",
    ], {
        DOTS: "The points are right. A line is missing.",
        "plt.plot(grid, a + b * grid)": "has no points",
        DOTS + "plt.axline((0, a), slope=-5.2)": "Your line is not the one",
        DOTS + "plt.axline((0, a + 0.2), slope=b)": "Your line is not the one",
        DOTS + "plt.axhline(y.mean())": "Your line is not the one",
        DOTS + "plt.axvline(3)": "Your line is not the one",
        DOTS + "plt.plot(grid, bend(grid))": "Your line is not the one",
        DOTS + "plt.plot(grid, a + b * np.minimum(grid, 5))": "Your line is not the one",
        DOTS + "plt.plot([2, 3], [a + 2 * b, a + 3 * b])": "does not start and end where",
        DOTS + "plt.plot(fitted)": "Your line is not the one",
        DOTS + "plt.show(); plt.plot(x, fitted)": "yours has 2. In panel 1: the points are right",
        "plt.scatter(y, x); plt.plot(fitted, x)": "axes are swapped",
        "sns.regplot(x=y, y=x, ci=None)": "axes are swapped",
        "sns.lmplot(cars, x='wt', y='mpg', hue='am', ci=None)": "not in the right place",
    }),
    "an endless line": (DOTS + "plt.axline((0, a), slope=b)", [
        DOTS + "plt.plot(x, fitted)",
        "plots.fitted_line(fit)",
    ], {DOTS + "plt.axline((0, b), slope=a)": "Your line is not the one"}),
    "a line for each group": ("sns.lmplot(cars, x='wt', y='mpg', hue='am', ci=None)", [
        DOTS + "\nfor _, g in cars.groupby('am'): plt.plot(grid, np.polyval(np.polyfit(g.wt, g.mpg, 1), grid))",
    ], {"sns.regplot(x=x, y=y, ci=None)": "A line is missing, or"}),
    "residuals": ("plt.scatter(fitted, e); plt.axhline(0)", [
        "plots.residuals_vs_fitted(fit)",
        "plots.diagnostics(fit)",
        "plt.plot(fitted, e, '.'); plt.hlines(0, 10, 30)",
        "plt.plot(fitted, e, '.'); plt.plot(fitted, 0 * e); plt.axhline(6); plt.axhline(-6)",
        "sns.residplot(x=fitted, y=y)",
    ], {
        "plt.scatter(fitted, e)": "A line is missing.",
        "plt.scatter(fitted, e); plt.axvline(0)": "Your line is not the one",
        "plt.scatter(fitted, -e); plt.axhline(0)": "not the right y values",
        "plots.residuals_vs_predictor(fit)": "not the right x values",
    }),
    "a level line with ends": (DOTS + "plt.hlines(y.mean(), x.min(), x.max())", [
        DOTS + "plt.axhline(y.mean())",
        DOTS + "plt.plot([0, 7], [y.mean()] * 2)",
    ], {DOTS + "plt.axhline(np.median(y))": "Your line is not the one"}),
    "residuals as segments": (DOTS + "plt.vlines(x, y, fitted)", [
        DOTS + "\nfor i in range(31, -1, -1): plt.plot([x[i], x[i]], [fitted[i], y[i]])",
        DOTS + "plt.plot([x, x], [y, fitted])",
    ], {
        DOTS + "plt.vlines(x, 0, 40)": "does not start and end where",
        DOTS + "plt.vlines(x[:-1], y[:-1], fitted[:-1])": "A line is missing.",
    }),
    "intervals": ("plt.errorbar([1, 1.1], [0, 1], xerr=[5, 5], fmt='o', capsize=4)", [
        "plt.scatter([1, 1.1], [0, 1]); plt.hlines([0, 1], [-4, -3.9], [6, 6.1])",
    ], {"plt.errorbar([1, 1.1], [0, 1], xerr=[6, 6], fmt='o')": "does not start and end where"}),
    "a curve": (DOTS + "plt.plot(grid, bend(grid))", [
        DOTS + "plt.plot(np.sort(x), bend(np.sort(x)))",
        DOTS + "z = np.linspace(0, 7, 12); plt.plot(z, bend(z))",
        DOTS + "plt.plot(grid[::-1], bend(grid[::-1]))",
        "sns.regplot(x=x, y=y, order=2, ci=None)",
        "plots.fitted_line(ols('mpg ~ wt + I(wt**2)', cars))",
    ], {
        DOTS + "plt.plot(x, bend(x))": "not in order along the x axis",
        DOTS + "plt.plot(grid[[0, -1]], bend(grid[[0, -1]]))": "Your line is not the one",
        "sns.regplot(x=x, y=y, order=3, ci=None)": "Your line is not the one",
        "sns.regplot(x=x, y=y, logx=True, ci=None)": "Your line is not the one",
    }),
    "a curve at the data": (DOTS + "z = np.sort(x); plt.plot(z, bend(z))", [
        DOTS + "plt.plot(grid, bend(grid))",
        DOTS + "z = np.linspace(1, 6, 9); plt.plot(z, bend(z))",
    ], {DOTS + "plt.plot(grid, bend(grid) + 0.2)": "Your line is not the one"}),
    "a density": ("z = np.linspace(-4, 4); plt.plot(z, bell(z))", [
        "z = np.linspace(-3, 3, 1000); plt.plot(z, bell(z))",
        "z = np.arange(-10, 10, 0.25); plt.plot(z, bell(z), '.-')",
        "z = np.linspace(-5, 5); plt.fill_between(z, bell(z))",
        "z = np.linspace(-5, 5); plt.plot(z, bell(z)); plt.hist(e / e.std(), density=True)",
    ], {
        "z = np.linspace(0, 4); plt.plot(z, bell(z))": "does not start and end where",
        "z = np.linspace(-5, 5); plt.plot(z, bell(z / 1.02) / 1.02)": "Your line is not the one",
        "z = np.linspace(-4, 4); plt.plot(bell(z))": "Your line is not the one",
        "z = np.linspace(-4, 4); plt.plot(bell(z), z)": "axes are swapped",
    }),
    "a hinge": ("plt.plot(grid, np.maximum(grid - 3, 0))", [
        "plt.plot([1, 3, 6], [0, 0, 3])",
        "z = np.linspace(1, 6, 37); plt.plot(z, np.maximum(z - 3, 0))",
    ], {"plt.plot([1, 3.1, 6], [0, 0, 3])": "Your line is not the one"}),
    "a band": ("plt.fill_between(grid, bend(grid) - 2, bend(grid) + 2)", [
        "z = np.linspace(1, 6); plt.fill_between(z, bend(z) + 2, bend(z) - 2, alpha=0.2)",
        "z = np.linspace(1, 6); plt.fill(np.r_[z, z[::-1]], np.r_[bend(z) - 2, bend(z)[::-1] + 2])",
        "plt.plot(grid, bend(grid) - 2, '--', grid, bend(grid) + 2, '--')",
    ], {
        "plt.fill_between(grid, bend(grid) - 1.96, bend(grid) + 1.96)": "Your band does not cover",
        "plt.fill(np.r_[grid, grid[::-1]], np.r_[bend(grid) - 1, bend(grid)[::-1] + 1])": "Your band does not cover",
    }),
    "a shaded tail": ("z = np.linspace(-4, 4, 400); plt.plot(z, bell(z)); plt.fill_between(z, bell(z), where=z > 1)", [
        "z = np.linspace(-4, 4); plt.plot(z, bell(z)); t = np.linspace(1, 4); plt.fill_between(t, bell(t))",
    ], {"z = np.linspace(-4, 4); plt.plot(z, bell(z)); plt.fill_between(z, bell(z), where=z > 2)": "Your band"}),
    "a series": ("plt.plot(e)", [
        "pd.Series(e).plot(marker='o')",
        "sns.lineplot(e)",
        "plt.plot(range(31, -1, -1), e[::-1]); plt.axhline(0)",
    ], {
        "plt.plot(e[:-1])": "Your line is not the one",
        "plt.plot(np.r_[e, 0])": "Your line is not the one",
        "plt.plot(np.where(np.arange(32) == 7, 0, e))": "Your line is not the one",
        "plt.plot(range(1, 33), e)": "Your line is not the one",
        "plt.scatter(range(32), e)": "A line is missing.",
    }),
    "markers on a line": ("plt.plot(means, 'o-'); plt.plot(6, 18, marker='x')", [
        "plt.plot(means); plt.scatter(6, 18)",
        "plt.plot(means); plt.scatter([4, 6, 8, 6], [*means, 18])",
    ], {"plt.plot(means)": "has no points", "plt.plot(means, 'o-')": "The points are not"}),
    "dates": (MONTHS + "plt.plot(s.index, s)", [MONTHS + "s.plot()", MONTHS + "sns.lineplot(s)"], {
        MONTHS + "s.shift(3).plot()": "Your line is not the one",
    }),
    "a staircase": ("plt.ecdf(y)", [
        "sns.ecdfplot(y)",
        "plt.step(np.sort(y), np.arange(1, 33) / 32, where='post')",
    ], {"plt.ecdf(y, complementary=True)": "Your line is not the one"}),
    "logarithms": ("plt.loglog(cars.hp, y, 'o'); plt.plot([50, 350], [30, 10])", [
        "cars.plot.scatter('hp', 'mpg', loglog=True); plt.axline((50, 30), (350, 10))",
        "plt.xscale('log', base=2); plt.yscale('log'); sns.scatterplot(x=cars.hp, y=y); z = np.linspace(40, 400); plt.plot(z, 30 * (z / 50)**(-np.log(3) / np.log(7)))",
    ], {
        "plt.semilogy(cars.hp, y, 'o')": "x axis has a linear scale, and it should be log",
        "plt.loglog(cars.hp, y, 'o'); plt.plot(np.linspace(50, 350), np.linspace(30, 10))": "Your line is not the one",
    }),
    "a histogram": ("plt.hist(y, bins=8)", [
        "cars.mpg.hist(bins=8)",
        "cars.mpg.plot.hist(bins=8, rwidth=0.8)",
        "sns.histplot(y, bins=8, kde=True)",
        "sns.histplot(y, bins=8, element='step')",
        "plt.hist(y, np.linspace(y.min(), y.max(), 9), histtype='step')",
        "plt.hist(y, 8, histtype='stepfilled'); plt.axvline(y.mean()); sns.rugplot(y)",
        "plt.stairs(*np.histogram(y, 8))",
        "n, edges = np.histogram(y, 8); plt.bar(edges[:-1], n, np.diff(edges), align='edge')",
    ], {
        "plt.hist(y)": "other bins",
        "plt.hist(y, bins=8, density=True)": "right places, but do not have the right lengths",
        "plt.hist(y, bins=8, cumulative=True)": "right lengths",
        "plt.hist(y, bins=8, orientation='horizontal')": "axes are swapped",
        "plt.hist(y, bins=8, log=True)": "log scale",
        "sns.kdeplot(y)": "has no bars",
    }),
    "a histogram on a log scale": ("plt.hist(y, bins=8, log=True); plt.axvline(20)", [
        "cars.mpg.hist(bins=8); plt.yscale('log'); plt.vlines(20, 1, 9)",
    ], {"plt.hist(y, bins=8, log=True); plt.axvline(21)": "The bars are right. Your line is not"}),
    "categories": ("means.plot.bar()", [
        "plt.bar(means.index, means)",
        "plt.bar(['8', '4.0', '6'], means[[8, 4, 6]])",
        "plt.bar(['four', 'six', 'eight'], means)",
        "plt.bar([0, 2, 4], means, tick_label=means.index)",
        "plt.bar(range(3), means, width=0.3)",
        "sns.barplot(cars, x='cyl', y='mpg', n_boot=20, capsize=0.2)",
        "sns.barplot(cars, x='cyl', y='mpg', hue='cyl', errorbar=None)",
    ], {
        "plt.bar(['8', '6', '4'], means)": "right lengths",
        "cars.groupby('cyl').mpg.median().plot.bar()": "right lengths",
        "means[:2].plot.bar()": "some are missing",
        "plt.bar(['4', '6', '8', 'all'], [*means, y.mean()])": "others that do not belong",
        "means.plot.barh()": "axes are swapped",
    }),
    "categories as numbers": ("plt.bar(means.index, means)", [
        "means.plot.bar()",
        "sns.barplot(cars, x='cyl', y='mpg', order=[8.0, 6.0, 4.0], errorbar=None)",
    ], {"plt.bar(['8', '6', '4'], means)": "The bars"}),
    "sorted bars": ("means.sort_values().plot.barh()", [
        "plt.barh(['8', '6', '4'], means[::-1])",
    ], {"means.plot.barh()": "in another order"}),
    "grouped bars": ("cars.pivot_table('mpg', 'cyl', 'am').plot.bar()", [
        "sns.barplot(cars, x='cyl', y='mpg', hue='am', errorbar=None)",
    ], {
        "cars.pivot_table('mpg', 'cyl', 'am').plot.bar(stacked=True)": "right lengths",
        "sns.barplot(cars, x='am', y='mpg', hue='cyl', errorbar=None)": "The bars",
    }),
    "points in categories": ("plt.scatter(cars.cyl.astype(str), y); plt.axhline(20)", [
        "sns.stripplot(cars, x='cyl', y='mpg'); plt.hlines(20, -0.5, 2.5)",
        "plt.scatter(cars.cyl, y); plt.axhline(20)",
    ], {"sns.stripplot(cars, x='gear', y='mpg'); plt.axhline(20)": "not the right x values"}),
    "boxes": ("sns.boxplot(cars, x='cyl', y='mpg')", [
        "plt.boxplot([g.mpg for _, g in cars.groupby('cyl')])",
        "cars.boxplot('mpg', by='cyl')",
    ], {
        "sns.boxplot(cars, x='cyl', y='qsec')": "Your boxes",
        "plt.boxplot([g.mpg for _, g in cars.groupby('cyl')], usermedians=[25, None, None])": "Your boxes",
    }),
    "boxes with outliers": ("cars.boxplot('mpg', by='cyl')", [
        GROUPS + "plt.boxplot(groups, notch=True)",
        GROUPS + "plt.boxplot(groups, notch=True, patch_artist=True)",
        GROUPS + "plt.boxplot(groups[::-1], tick_labels=['8 cyl', '6 cyl', '4 cyl'])",
        "sns.boxplot(cars, x='cyl', y='mpg', notch=True)",
    ], {
        GROUPS + "plt.violinplot(groups)": "wrong: Your plot is not the box plot that is asked for.",
        "sns.violinplot(cars, x='cyl', y='mpg')": "not the box plot",
        "cars.boxplot('mpg', by='gear')": "wrong: Your boxes and whiskers are not those",
        GROUPS + "plt.boxplot(groups, showfliers=False)": "The boxes are right. Your plot has no points.",
        GROUPS + "plt.boxplot(groups, orientation='horizontal', notch=True)": "axes are swapped",
    }),
    "a line with a band": ("plt.plot(x, fitted); plt.fill_between(grid, a + b * grid - 2, a + b * grid + 2)", [], {
        "plt.plot(x, fitted); plt.fill_between(grid, a + b * grid - 1, a + b * grid + 1)": "wrong: Your band does not cover the right area.",
        "plt.plot(x, fitted)": "wrong: A band is missing.",
    }),
    "stems": ("plt.stem(e)", [
        "plt.stem(e, basefmt=' ')",
        "plt.vlines(range(32), 0, e); plt.plot(e, 'o')",
    ], {"plt.plot(e, 'o')": "A line is missing.", "plt.stem(e, bottom=1)": "A line"}),
    "stems on a line": ("plt.vlines(range(32), 0, e); plt.axhline(0)", ["plt.stem(e)"], {
        "plt.stem(e, basefmt=' ')": "A line is missing.",
    }),
    "names that correspond": ("plt.bar(['Automatic', 'Manual'], [17, 24])", [
        "plt.bar(['manual', 'auto'], [24, 17])",
        "plt.bar(['stick', 'auto.'], [24, 17])",
        "plt.bar(['M', 'A'], [24, 17])",
        "plt.bar(['Man (n = 13)', 'Auto (n = 19)'], [24, 17])",
        "plt.bar(['0', '1'], [17, 24])",
    ], {
        "plt.bar(['manual', 'auto'], [17, 24])": "right lengths",
        "plt.bar(['Manual', 'other'], [17, 24])": "right lengths",
    }),
    "numbers in names": ("means.plot.bar()", [
        "plt.bar(['8 cyl', '6 cyl', '4 cyl'], means[::-1])",
        "plt.bar(['Group 1', 'Group 2', 'Group 3'], means)",
    ], {
        "plt.bar(['8 cyl', '6 cyl', '4 cyl'], means)": "right lengths",
        "plt.bar(['5 cyl', '6 cyl', '8 cyl'], means)": "other bins or categories",
    }),
    "numbers that are places too": ("plt.bar([0, 1], [17, 24])", [
        "plt.bar(['am = 1', 'am = 0'], [24, 17])",
    ], {"plt.bar(['1', '0'], [17, 24])": "right lengths"}),
    "panels": ("_, (p, q) = plt.subplots(2); p.scatter(x, y); q.scatter(x, y); q.plot(x, fitted)", [
        "_, (q, p) = plt.subplots(1, 2); p.scatter(x, y); q.scatter(x, y); q.plot(x, fitted)",
        DOTS + "plt.show(); plots.fitted_line(fit)",
    ], {
        "plots.fitted_line(fit)": "should have 2 panels, but yours has something drawn in 1",
        "_, (p, q) = plt.subplots(2); p.scatter(x, y); q.scatter(x, y)": "In panel 2: the points are right. A line is missing.",
    }),
    "rounding alone": ("plt.scatter(x, fitted - np.polyval([b, a], x) + 1e-15 * e)", [
        "plt.scatter(x, 0 * x)",
    ], {"plt.scatter(x, e)": "not the right y values"}),
}  # fmt: skip

KINDS = "m = cars.am.to_numpy() == 1; kind = np.where(m, 'manual', 'auto'); "
TWO = KINDS + "plt.scatter(x[~m], y[~m], {}); plt.scatter(x[m], y[m], {}); plt.legend({})"
FITS = DOTS + "plt.plot(x, fitted, {}); plt.plot(grid, 35 - 5 * grid, {}); plt.legend({})"
EACH = (
    KINDS
    + """
for name, k, c in [({!r}, ~m, 'r'), ({!r}, m, 'g')]:
    plt.scatter(x[k], y[k], c=c, label={}); plt.plot(x[k], np.polyval(np.polyfit(x[k], y[k], 1), x[k]), c=c, label={})
plt.legend()"""
)
PROXIES = (
    KINDS
    + "plt.scatter(x, y, c=np.where(m, 'tab:red', 'tab:blue')); plt.legend([plt.Line2D([], [], color='w', marker='o', mfc=c) for c in {}], ['auto', 'manual'])"
)
TABLE = "t = cars.pivot_table('mpg', 'cyl', 'am'); "

# For each solution: true legends, and false ones.
LEGENDS = {
    "lines": (FITS.format("label='OLS'", "label='WLS'", ""), [
        FITS.format("'k-', label='ols'", "'k--', label='wls'", ""),
        FITS.format("", "", "plt.gca().lines[::-1], ['WLS', 'OLS']"),
        DOTS + "plt.axline((0, 35), slope=-5, c='r', label='WLS'); plt.axline((0, a), slope=b, label='OLS'); plt.axhline(20); plt.legend()",
    ], [
        FITS.format("label='WLS'", "label='OLS'", ""),
        FITS.format("'k-', label='WLS'", "'k--', label='OLS'", ""),
        FITS.format("'k', label='WLS'", "'k', label='OLS'", ""),
        FITS.format("", "", "['OLS', 'WLS']"),
    ]),
    "one line": (DOTS + "plt.plot(x, fitted, label='Fit'); plt.axhline(20); plt.legend()", [
        "sns.regplot(x=x, y=y, ci=None, line_kws={'label': 'Fit'}); plt.axhline(20, c='k'); plt.legend()",
    ], [
        DOTS + "plt.plot(x, fitted); plt.axhline(20); plt.legend(['Fit'])",
        DOTS + "plt.plot(x, fitted); plt.axhline(20, c='k', label='Fit'); plt.legend()",
    ]),
    "groups": (TWO.format("label='auto'", "label='manual'", ""), [
        TWO.format("c='k', marker='x'", "c='k'", "['auto', 'manual']"),
        TWO.format("fc='none', ec='k'", "c='k'", "['auto', 'manual']"),
        KINDS + "sns.scatterplot(x=x, y=y, hue=kind)",
        KINDS + "sns.scatterplot(x=x, y=y, style=kind)",
        KINDS + "sns.scatterplot(x=x, y=y, size=kind)",
        KINDS + "sns.scatterplot(x=x, y=y, hue=kind, style=cars.cyl, size=cars.hp)",
        KINDS + "sns.scatterplot(x=x, y=y, style=kind, hue=cars.cyl)",
        KINDS + "sns.relplot(x=x, y=y, hue=kind)",
        KINDS + "sns.lmplot(cars.assign(k=kind), x='wt', y='mpg', hue='k', ci=None)",
        KINDS + "plt.legend(plt.scatter(x, y, c=m).legend_elements()[0], ['auto', 'manual'])",
        KINDS + "plt.plot(x, y, 'o', label='auto'); plt.errorbar(x[m], y[m], 1, fmt='o', label='manual'); plt.legend()",
        PROXIES.format(["blue", "red"]),
    ], [
        TWO.format("label='manual'", "label='auto'", ""),
        TWO.format("c='k', marker='x'", "c='k'", "['manual', 'auto']"),
        TWO.format("label='auto'", "label='manual'", "").replace("cars.am", "cars.vs"),
        KINDS + "sns.scatterplot(x=x, y=y, hue=kind[::-1])",
        PROXIES.format(["red", "blue"]),
    ]),
    "all the points": ("plt.scatter(x, y, label='Cars'); plt.legend()", [
        "plt.scatter(x, y, c=y, s=cars.hp); plt.legend(['Cars'])",
    ], [DOTS + "plt.plot(x, fitted, label='Cars'); plt.legend()"]),
    "groups with lines": (EACH.format("auto", "manual", "name", None), [
        EACH.format("auto", "manual", None, "name"),
    ], [EACH.format("manual", "auto", None, "name")]),
    "bars": (TABLE + "t.plot.bar().legend(['auto', 'manual'])", [
        KINDS + "sns.barplot(x=cars.cyl, y=y, hue=kind, errorbar=None)",
    ], [TABLE + "t.plot.bar().legend(['manual', 'auto'])"]),
    "histograms": (KINDS + "plt.hist(y[~m], 6, (10, 34), label='auto'); plt.hist(y[m], 6, (10, 34), label='manual'); plt.legend()", [
        KINDS + "sns.histplot(x=y, hue=kind, bins=6, binrange=(10, 34))",
    ], [KINDS + "plt.hist(y[m], 6, (10, 34), histtype='step', label='auto'); plt.hist(y[~m], 6, (10, 34), histtype='step', label='manual'); plt.legend()"]),
    "a band": ("plt.plot(grid, bend(grid), label='Fit'); plt.fill_between(grid, bend(grid) - 2, bend(grid) + 2, label='Band'); plt.legend()", [
        "plt.plot(grid, bend(grid), grid, bend(grid) - 2, grid, bend(grid) + 2); plt.legend(['Fit', 'Band'])",
    ], ["plt.fill_between(grid, bend(grid) - 2, bend(grid) + 2); plt.plot(grid, bend(grid)); plt.legend(['Fit', 'Band'])"]),
}  # fmt: skip


@pytest.fixture
def lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Lab(SETUP)


def plot(lab, solution, starter="pass", check=(PLOT,), **more):
    return lab.exercise(solution, starter, check, **more)


def told(lab, cell, code):
    reply = lab.check(cell, code, unseen=True)
    return f"{reply['verdict']}: {reply['says']} {reply.get('error', '')}".strip()


@pytest.mark.parametrize("name", CASES)
def test_what_is_drawn_decides(lab, name):
    solution, right, wrong = CASES[name]
    cell = plot(lab, solution)
    said = {code: told(lab, cell, code) for code in [solution, *right, *wrong]}
    assert [(x, said[x]) for x in [solution, *right] if said[x] != "correct:"] == []
    assert [
        (x, said[x]) for x in wrong if not (said[x].startswith("wrong") and wrong[x] in said[x])
    ] == []


@pytest.mark.parametrize("name", LEGENDS)
def test_a_legend_must_be_true(lab, name):
    solution, true, false = LEGENDS[name]
    cell = plot(lab, solution, check=[LABELLED_PLOT])
    said = {code: told(lab, cell, code) for code in [solution, *true, *false]}
    assert [(x, said[x]) for x in [solution, *true] if said[x] != "correct:"] == []
    assert [(x, said[x]) for x in false if "not stand for the right marks" not in said[x]] == []


def test_only_a_near_miss_is_called_near(lab):
    cell = plot(lab, DOTS + "plt.plot(x, fitted)")
    assert "very near" in told(lab, cell, DOTS + "plt.plot(x, 37.29 - 5.34 * x)")
    assert "very near" in told(lab, cell, "plt.scatter(x.round(2), y); plt.plot(x, fitted)")
    for far in (DOTS, DOTS + "plt.plot(x, 37 - 5 * x)", "plt.scatter(x.round(2), y)"):
        said = told(lab, cell, far)
        assert said.startswith("wrong")
        assert "very near" not in said


def test_labels_count_only_if_asked_and_only_those_that_the_solution_has(lab):
    solution = "plt.scatter(x, y, label='Cars'); plt.xlabel('Weight'); plt.title('A'); plt.legend()"
    assert told(lab, plot(lab, solution), DOTS) == "correct:"
    cell = plot(lab, solution, check=[LABELLED_PLOT])
    same = "sns.scatterplot(x=x, y=y, label='cars').set(xlabel=' weight', ylabel='y')"
    assert told(lab, cell, same + "; plt.suptitle('a')") == "correct:"
    assert "it has no title" in told(lab, cell, same)
    assert "it has no legend" in told(lab, cell, solution.removesuffix("; plt.legend()"))
    assert "it has no label on the x axis" in told(lab, cell, DOTS + "plt.ylabel('Weight')")
    said = told(lab, cell, "cars.plot.scatter('wt', 'mpg')")
    assert "it reads wt" in said
    assert "Weight" not in said


def test_a_mistake_is_named_only_for_the_same_drawing(lab):
    listed = [DOTS, DOTS + "plt.axline((0, b), slope=a)", "None"]
    cell = plot(lab, DOTS + "plt.plot(x, fitted)", mistakes=listed)

    def named(code):
        return lab.check(cell, code, unseen=True)["mistake"]

    assert named("cars.plot.scatter('wt', 'mpg')") == 0
    assert named(DOTS + "plt.plot(grid, b + a * grid)") == 1
    assert named(DOTS + "plt.axhline(20)") is None
    assert named("print(x)") is None
    assert lab.keys[cell]["untold"] == [2]
    assert told(lab, cell, "plots.fitted_line(fit)") == "correct:"


def test_listing_an_addition_as_a_mistake_forbids_additions(lab):
    solution = "fit = ols('mpg ~ wt + hp', cars); plt.scatter(x, y)"
    listed = [solution + "; plt.plot(x, fitted)"]
    cell = plot(lab, solution, check=["fit.coef", PLOT], mistakes=listed)
    assert lab.check(cell, solution + "; plt.axline((0, a), slope=b)")["mistake"] == 0
    assert "a line beyond what is asked" in told(lab, cell, solution + "; plt.plot(grid, grid)")
    assert "should have 1 panel" in told(lab, cell, solution + "; plt.show(); plt.hist(y)")
    assert (
        told(lab, cell, "fit = ols('mpg ~ hp + wt', cars); plt.plot(x, y, 'o'); plt.axhline(20)")
        == "correct:"
    )


def test_a_retest_fails_a_pasted_line_but_not_data_taken_from_their_source(lab):
    cell = plot(lab, DOTS + "plt.axline((0, a), slope=b)", retest="y = cars['qsec'].to_numpy()")
    said = told(lab, cell, DOTS + "plt.axline((0, 37.285), slope=-5.3445)")
    assert said.startswith("wrong: That passes on these data, but not on others")
    assert told(lab, cell, "sns.regplot(cars, x='wt', y='mpg', ci=None)") == "correct:"


def test_a_tolerance_widens_the_match(lab):
    answer = "plt.scatter(x, y.round())"
    assert told(lab, plot(lab, DOTS), answer).startswith("wrong")
    assert told(lab, plot(lab, DOTS, absolute=0.51), answer) == "correct:"


def test_values_come_first_and_a_checker_last(lab):
    checker = "require(plt.xlim()[0] == 0, 'Start at zero.'); correct()"
    solution = "top = y.max(); plt.scatter(x, y); plt.xlim(0)"
    cell = plot(lab, solution, check=["top", PLOT], checker=checker)
    assert "top" in told(lab, cell, "top = 1")
    assert "swapped" in told(lab, cell, "top = y.max(); plt.scatter(y, x)")
    assert told(lab, cell, "top = y.max(); " + DOTS) == "wrong: Start at zero."
    assert told(lab, cell, solution) == "correct:"


def test_a_plot_earns_its_own_share(lab):
    cell = plot(lab, "top = y.max(); " + DOTS, check=["top", PLOT], shares={"top": 1, PLOT: 3})
    assert lab.check(cell, "top = y.max(); plt.scatter(y, x)", unseen=True)["share"] == 0.25
    assert "plot is right, which earns 3 of the 4" in told(lab, cell, "top = 1; " + DOTS)


def test_a_plot_that_an_error_cut_short_is_not_called_wrong(lab):
    starter = "slope = ______\nplt.scatter(x, y)\nplt.plot(x, a + slope * x)"
    reply = lab.check(plot(lab, "b", starter), starter.replace("______", "[1, 2]"))
    assert (reply["verdict"], reply["error"]["line"]) == ("error", 3)


@pytest.mark.parametrize(
    ("solution", "words"),
    [
        ("x", "shows no figure"),
        (DOTS + "plt.imshow([[1, 2]])", "draws an image"),
        ("plt.pie([1, 2])", "draws a Wedge"),
        ("plt.polar(x, y)", "draws polar axes"),
        ("plt.plot(np.arange(60_000), '.')", "too much"),
    ],
)
def test_a_solution_that_cannot_be_compared_is_refused(lab, solution, words):
    with pytest.raises(AssertionError, match=f"'key': 'plot'.*{words}"):
        plot(lab, solution)
