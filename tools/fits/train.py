"""Fits detect/models/signs.f32: four logistic regressions that tell a wrong fit from the mesh's own hidden layers.

    python train.py LESSONS

LESSONS is the output of lessons.py. Run it from the top of the repository; it needs NumPy, SciPy, Pillow and Go.
"""
import pathlib
import subprocess
import sys

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from faces import read_table

PENALTY = 100


def as_points(columns):
    return columns[:, 0::2] + 1j * columns[:, 1::2]


def examples(kinds, truth, confidence, placed):
    """The fits that have each sign, and those that lack it, in the order of detect's signs. Unclear fits are in neither."""
    with np.errstate(invalid="ignore"):
        errors = abs(truth - placed) / abs(truth[:, :1] - truth[:, 1:2])
        turn = abs(np.angle((placed[:, 1] - placed[:, 0]) / (truth[:, 1] - truth[:, 0]), deg=True))
    astray = (kinds == "turned") & (turn > 35) | (kinds == "ordinary") & (errors[:, :2].max(1) > 0.5)
    wrong = np.isin(kinds, ["faceless", "shuffled"]) | astray & (confidence > 0.1)
    roughly = (errors.max(1) < 0.6) & (turn < 25)
    mouth, eyes = roughly & (kinds == "mouth"), roughly & (kinds == "eyes")
    side = (kinds == "side") & (errors.min(1) < 0.3) & (turn < 35)
    apart = (kinds == "misaligned") & (turn < 35) & (errors.min(1) < 0.6)
    exact = errors.max(1) < 0.15
    clean = exact & (kinds == "ordinary")
    return [
        (wrong, clean | mouth | eyes | side | apart | exact & (kinds == "turned")),
        (mouth, clean | eyes),
        (eyes | side, clean | mouth),
        (apart, clean | mouth | eyes | side),
    ]


def regress(features, answers):
    """Returns a weight for each feature, and then the intercept."""
    mean, spread = features.mean(0), features.std(0) + 1e-3
    features = (features - mean) / spread

    def loss(terms):
        weights = terms[:-1]
        logits = features @ weights.astype("f4") + terms[-1]
        residuals = (expit(logits) - answers).astype("f4")
        value = (np.logaddexp(0, logits) - answers * logits).sum(dtype="f8") + PENALTY * weights @ weights / 2
        return value, np.append(residuals @ features + PENALTY * weights, residuals.sum())

    terms = minimize(loss, np.zeros(features.shape[1] + 1), jac=True, method="L-BFGS-B", options={"maxiter": 80}).x
    weights = terms[:-1] / spread
    return np.append(weights, terms[-1] - weights @ mean)


def main(lessons):
    if not (lessons / "features.f32").exists():
        subprocess.run(["go", "test", "./detect", "-run", "WriteFeatures", "-timeout", "1h", "-lessons", lessons.resolve()], check=True)
    rows = read_table(lessons / "lessons.csv")
    fits = np.fromfile(lessons / "features.f32", "<f4").reshape(len(rows), -1)
    kinds = np.array([row["kind"] for row in rows])
    truth = as_points(np.array([list(row.values())[2:] for row in rows], float))
    features = fits[:, 7:]
    signs = [regress(features[has | lacks], has[has | lacks]) for has, lacks in examples(kinds, truth, fits[:, 0], as_points(fits[:, 1:7]))]
    np.array(signs, "<f4").tofile("detect/models/signs.f32")


if __name__ == "__main__":
    main(pathlib.Path(sys.argv[1]))
