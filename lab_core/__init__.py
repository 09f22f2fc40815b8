"""Linear regression, written to be read.

    from lab_core import load, ols

    fit = ols("log(wage) ~ educ + exper", load("wages"))
    print(fit.robust("HC3").summary())

Importing it loads only NumPy. patsy, SciPy and matplotlib load when first needed.
"""

from . import plots
from .comparison import anova, t_test
from .covariance import bread, meat, sandwich
from .diagnostics import breusch_pagan, durbin_watson, shapiro_wilk, vif
from .fit import Fit
from .problems import UndefinedError, UndefinedWarning, UnknownNameError
from .reading import load, read_csv
from .regression import least_squares, ols
from .simulation import Fits, Rate, fit_many, rate_of
from .table import Table

__all__ = [
    "Fit",
    "Fits",
    "Rate",
    "Table",
    "UndefinedError",
    "UndefinedWarning",
    "UnknownNameError",
    "anova",
    "bread",
    "breusch_pagan",
    "durbin_watson",
    "fit_many",
    "least_squares",
    "load",
    "meat",
    "ols",
    "plots",
    "rate_of",
    "read_csv",
    "sandwich",
    "shapiro_wilk",
    "t_test",
    "vif",
]
