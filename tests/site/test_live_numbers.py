"""Each live figure, driven in Chromium, shows the numbers that its chapter's program prints."""

import re
import statistics
import subprocess

import pytest
from live_figure import PAGES, LiveFigure
from pytest import approx
from tiny_book import CHECKOUT


@pytest.fixture
def native(tmp_path):
    """Runs a chapter. What it returns gives the numbers on the rest of a line of the output."""

    def run(chapter, **options):
        command = [CHECKOUT / "build/bin" / PAGES[chapter], "--out", tmp_path]
        command += [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
        output = subprocess.run(command, capture_output=True, text=True, check=True).stdout

        def after(pattern):
            found = re.search(f"{pattern}(?P<rest>.*)", output)
            assert found, f"nothing matches {pattern} in\n{output}"
            return [float(n) for n in re.findall(r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?", found["rest"])]

        return after

    return run


@pytest.mark.parametrize(("eta", "epoch"), [(0.01, 0), (0.01, 199), (0.25, 7), (0.28, 12)])
def test_descent(visit, native, eta, epoch):
    figure = LiveFigure(visit, 1)
    figure.set(eta=eta, epoch=epoch)
    after = native(1, learning_rate=eta, epochs=epoch + 1)
    assert figure.read("loss", "next_w", "next_b") == after(rf"epoch +{epoch + 1} \|")
    assert figure.read("limit") == after(" under ")[-1:]

    w, b, x, y, error, dL_dw, dL_db = figure.read("w", "b", "x", "y", "error", "dL_dw", "dL_db")
    assert error == approx(w * x + b - y, abs=0.06)
    stepped = figure.read("next_w", "next_b")
    assert stepped == approx([w - eta * dL_dw, b - eta * dL_db], abs=2e-4)
    figure.control("step").click()
    assert figure.read("epoch", "w", "b") == [epoch + 1, *stepped]


def test_descent_plays_until_it_blows_up(visit, native):
    figure = LiveFigure(visit, 1)
    figure.set(eta=0.5)
    figure.control("play").click()
    figure.page.wait_for_selector(".live[data-state=blown_up] [data-playing=false]")
    assert figure.read("epoch") == native(1, learning_rate=0.5)("blew up at epoch")


def test_exact_fit(visit, native):
    figure = LiveFigure(visit, 2)
    after = native(2, rows=8, noise=3, seed=189)
    assert figure.read("b", "w", "loss") == approx(after("exact:"), abs=6e-5)
    assert figure.read("r_dot_ones", "r_dot_x") == [0, 0]
    figure.set(ones=False)
    assert figure.read("b", "w", "loss") == approx([0, *after("the origin:")], abs=6e-5)
    assert figure.read("r_dot_ones") == approx([8 * after("mean residual")[0]], abs=1e-3)


@pytest.mark.parametrize("ones", [True, False])
def test_exact_fit_of_dragged_points(visit, ones):
    figure = LiveFigure(visit, 2)
    figure.set(ones=ones)
    for k in range(8):
        figure.drag(k, 3 * k - 10, 45 - 12 * k)
    x, y = zip(*figure.points(), strict=True)
    w, b = statistics.linear_regression(x, y, proportional=not ones)
    assert figure.read("w", "b") == approx([w, b], abs=6e-5)


@pytest.mark.parametrize(
    ("scaled", "eta", "state"),
    [
        (True, 0.1, "converged"),
        (True, 1.8, "unfinished"),
        (True, 1.9, "diverged"),
        (False, 1.5e-12, "unfinished"),
        (False, 1.6e-12, "diverged"),
        (False, 0.1, "diverged"),
    ],
)
def test_scaling(visit, native, scaled, eta, state):
    figure = LiveFigure(visit, 3)
    figure.set(scaled=scaled, eta=eta)
    after = native(3, learning_rate=eta, epochs=200)
    section = rf"== {'Z-scores' if scaled else 'Raw features'} ==[\s\S]*?"
    assert figure.state == state
    assert figure.read("epochs") == after(section + "at epoch")
    assert figure.read("loss") == after(section + "at first,")
    assert figure.read("limit") == after(section + "stay under")
    assert figure.read("condition") == [after("condition number")[scaled]]


@pytest.mark.parametrize(("seed", "fraction"), [(42, 0.2), (1, 0.05), (100, 0.9)])
def test_splits(visit, native, seed, fraction):
    figure = LiveFigure(visit, 4)
    figure.set(seed=seed, test_fraction=fraction)
    after = native(4, seed=seed, test_fraction=fraction, splits=2)
    assert figure.read("mse", "rmse", "mae", "r2") == after("model, on test rows")
    assert figure.read("train_mse") == after("model, on training rows")[:1]
    assert figure.read("slope") == after("learned:")[1:]
    assert figure.read("test_rows") == after("training rows,")


def test_the_spread_is_over_every_seed(visit, native):
    figure = LiveFigure(visit, 4)
    runs = (native(4, seed=seed, splits=2, epochs=1) for seed in range(1, 101))
    scores = [after("model, on test rows")[0] for after in runs]
    assert figure.read("lowest", "highest") == approx([min(scores), max(scores)], abs=0.0051)


@pytest.mark.parametrize(
    ("chapter", "degree", "state"), [(5, 1, "too_stiff"), (5, 5, "balanced"), (6, 12, "too_free")]
)
def test_overfitting(visit, native, chapter, degree, state):
    figure = LiveFigure(visit, chapter)
    figure.set(degree=degree)
    assert figure.state == state
    after = native(6, degree=degree, penalty=0.003)
    for column, penalty in enumerate((0, 0.003)):
        figure.set(**{"lambda": penalty})
        printed = [after(rf"\n{rows} MSE")[column] for rows in ("train", "test")]
        assert figure.read("train_mse", "test_mse") == printed


@pytest.mark.parametrize(
    ("right", "down", "confidence", "state"),
    [
        (0, 0, 0.95, "influential"),
        (0, -70, 0.5, "far_out"),
        (-200, -80, 0.99, "off_the_line"),
        (-200, 15, 0.95, "ordinary"),
    ],
)
def test_outlier(visit, native, right, down, confidence, state):
    figure = LiveFigure(visit, 7)
    figure.set(confidence=confidence)
    figure.drag(0, right, down)
    [(x, y)] = figure.points()
    printed = native(7, outlier_x=x, outlier_y=y, confidence=confidence, trials=50)(r"\noutlier ")
    assert figure.read("leverage", "z", "cook", "slope") == approx(printed[:4], abs=1e-4)
    assert figure.read("low", "high") == approx(printed[4:], abs=0.0051)
    assert figure.state == state
