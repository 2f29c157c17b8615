"""The lsq command against statsmodels, on tables that pandas saves in several ways."""

import io
import json
import subprocess

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from ours import ROOT

WAYS = {
    "with an index": {},
    "European": {"sep": ";", "decimal": ",", "date_format": "%d.%m.%Y", "index": False},
    "American": {"date_format": "%m/%d/%Y", "na_rep": "N/A", "lineterminator": "\r\n"},
    "tabs and quotes": {"sep": "\t", "quoting": 1, "encoding": "utf-8-sig"},
}


def lsq(*arguments):
    return subprocess.check_output([ROOT / "build/bin/lsq", *arguments], text=True)


def sales(seed, n=120):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "day": pd.to_datetime(random.integers(18_000, 19_000, n), unit="D"),
            "面积": random.uniform(30, 2000, n),
            "town": random.choice(["Köln", "Oslo, west", "New York"], n),
        }
    )
    table["y"] = table["面积"] / 50 + 3 * (table.town == "Köln") + random.normal(size=n)
    table.loc[random.choice(n, 5), "面积"] = np.nan
    return table


def in_days(table):
    return table.assign(day=(table.day - pd.Timestamp(0)).dt.days, area=table["面积"])


@pytest.mark.parametrize("way", WAYS)
def test_fit_and_predict(way, tmp_path):
    old, new = sales(1), sales(2)
    old.to_csv(tmp_path / "old.csv", **WAYS[way])
    new[["town", "面积", "day"]].to_csv(tmp_path / "new.csv", **WAYS[way])
    model = tmp_path / "model.json"
    ours = json.loads(lsq("fit", tmp_path / "old.csv", "--target", "y", "--json", "--save", model))
    theirs = smf.ols("y ~ day + area + town", in_days(old)).fit()

    order = ["Intercept", "day", "area", "town[T.New York]", "town[T.Oslo, west]"]
    ends = theirs.conf_int()
    expected = [theirs.params, theirs.bse, theirs.tvalues, theirs.pvalues, ends[0], ends[1]]
    fields = ["estimate", "std_error", "t", "p", "low", "high"]
    for field, values in zip(fields, expected, strict=True):
        found = [term[field] for term in ours["terms"]]
        np.testing.assert_allclose(found, values[order], rtol=1e-7)
    assert (ours["rows_used"], ours["rows_dropped"]) == (theirs.nobs, len(old) - theirs.nobs)
    assert ours["adjusted_r_squared"] == pytest.approx(theirs.rsquared_adj, rel=1e-10)

    predicted = pd.read_csv(io.StringIO(lsq("predict", model, tmp_path / "new.csv")))
    complete = new["面积"].notna()
    assert predicted.prediction.notna().equals(complete)
    frame = theirs.get_prediction(in_days(new[complete])).summary_frame()
    np.testing.assert_allclose(
        predicted.loc[complete, ["prediction", "low", "high"]],
        frame[["mean", "obs_ci_lower", "obs_ci_upper"]],
        atol=1e-8,
    )
