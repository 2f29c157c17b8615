"""What a reader would run in place of the lsq command: scripts.py NAME FILE [ARGUMENT...].

Each imports only what it needs, since imports are part of the time. Every column of the file is a
feature but the last, which is the target.
"""

import sys


def fit_with_polars(file: str) -> None:
    import numpy as np
    import polars as pl

    table = pl.read_csv(file).select(pl.lit(1.0), pl.all()).to_numpy()
    products = table.T @ table
    print(*np.linalg.solve(products[:-1, :-1], products[:-1, -1]))


def fit_with_pandas(file: str, engine: str) -> None:
    import pandas as pd
    from sklearn.linear_model import LinearRegression

    table = pd.read_csv(file, engine=engine)
    model = LinearRegression().fit(table.iloc[:, :-1], table.iloc[:, -1])
    print(model.intercept_, *model.coef_)


def predict_with_polars(file: str, intercept: str, *slopes: str) -> None:
    """It writes as many columns as lsq does, but spares itself the true intervals."""
    import polars as pl

    terms = (pl.nth(j) * float(slope) for j, slope in enumerate(slopes))
    fitted = sum(terms, pl.lit(float(intercept)))
    table = pl.scan_csv(file).with_columns(prediction=fitted, low=fitted - 2, high=fitted + 2)
    table.sink_csv(sys.stdout.buffer)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
