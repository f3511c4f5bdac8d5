"""The native side of the solver benchmark: scikit-learn, statsmodels, and glmnet through R."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import statsmodels.api as sm
from scipy.stats import shapiro
from sklearn import linear_model as sk
from sklearn.model_selection import PredefinedSplit
from statsmodels.stats.diagnostic import het_breuschpagan, linear_reset
from statsmodels.stats.stattools import durbin_watson, jarque_bera

from bench.solver_jobs import BUDGET_SECONDS


def least_squares(X, y):
    """The same figures. VIFs come from one inverse, as statsmodels would refit for each column."""
    fit = sm.OLS(y, sm.add_constant(X)).fit()
    influence = fit.get_influence()
    return (
        (fit.pvalues, fit.conf_int(), influence.resid_studentized_internal),
        (influence.cooks_distance, np.linalg.inv(np.corrcoef(X.T)).diagonal()),
        (linear_reset(fit, use_f=True), het_breuschpagan(fit.resid, fit.model.exog)),
        (durbin_watson(fit.resid), (shapiro if len(y) <= 5000 else jarque_bera)(fit.resid)),
    )


PEERS = {
    "LassoCV": lambda X, y: sk.LassoCV(cv=10).fit(X, y),
    "lasso_path": sk.lasso_path,
    "lars_path": lambda X, y: sk.lars_path(X, y, method="lasso"),
    "RidgeCV": lambda X, y: sk.RidgeCV(np.logspace(-3, 7, 100)).fit(X, y),
    "ElasticNetCV": lambda X, y: sk.ElasticNetCV(cv=10).fit(X, y),
    "enet_path": sk.enet_path,
    "statsmodels": least_squares,
}


def lasso_cv_curve(X, y, folds, lambdas):
    """The pooled error at each λ, solved far more tightly than by default."""
    alphas, split = np.array(lambdas) / (2 * len(y)), PredefinedSplit(folds)
    fit = sk.LassoCV(alphas=alphas, cv=split, tol=1e-7, max_iter=10_000).fit(X, y)
    return np.average(fit.mse_path_, axis=1, weights=np.bincount(folds))


def has_glmnet():
    rscript = shutil.which("Rscript")
    load = [rscript, "-e", "library(glmnet)"]
    return bool(rscript) and subprocess.run(load, capture_output=True).returncode == 0


def glmnet(X, y, folds, lambdas, jobs, threshold=1e-12):
    """Milliseconds for each job, and under "curve" the error on these folds and at these λ."""
    with TemporaryDirectory() as folder:
        data = Path(folder) / "data"
        np.concatenate([X.T.ravel(), y, folds, np.array(lambdas) / (2 * len(y))]).tofile(data)
        script = Path(__file__).with_name("solver_peers.R")
        command = ["Rscript", script, data, *map(str, [*X.shape, BUDGET_SECONDS, threshold]), *jobs]
        printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    rows = (line.split("\t") for line in printed.splitlines())
    return {name: np.array(values, dtype=float) for name, *values in rows}
