"""Prints the answers in stats/ridge_tuned_test.go: nested cross-validation, done plainly with NumPy."""
import numpy as np

PENALTIES = np.logspace(0, 5, 11)


def fit(x, y, penalty):
    centred = x - x.mean(0)
    return np.linalg.solve(centred.T @ centred + penalty * np.eye(x.shape[1]), centred.T @ (y - y.mean()))


def tuned(x, y, fold):
    def error(penalty):
        total = 0
        for f in np.unique(fold):
            held = fold == f
            guess = (x[held] - x[~held].mean(0)) @ fit(x[~held], y[~held], penalty) + y[~held].mean()
            total += ((guess - y[held]) ** 2).sum()
        return total

    penalty = min(PENALTIES, key=error)
    return penalty, fit(x, y, penalty)


if __name__ == "__main__":
    for rows, columns in (40, 6), (24, 30):
        i = np.arange(rows)
        x = np.sin((i[:, None] + 1) ** 2 * (np.arange(columns) + 2) * 0.37) + 0.5
        y = 50 + x[:, 0] - x[:, 1] + 1.5 * np.cos(i**3 * 0.11)
        fold = i % 4
        for kept in [i >= 0] + [fold != f for f in range(4)]:
            penalty, weights = tuned(x[kept], y[kept], fold[kept])
            print(f"{{penalty: {penalty:.9g}, first: {weights[0]:.9g}, last: {weights[-1]:.9g}}},")
        print("#")
