"""lsq::NumpyRandom against NumPy itself."""

import random
import subprocess
from pathlib import Path

import numpy as np

DRAWS = Path(__file__).parents[2] / "build/tests/bin/numpy-draws"


def test_interleaved_draws_match_numpy_over_many_seeds():
    chooser = random.Random(1)
    requests = []
    for seed in [*range(100), 2**31, 2**32 - 1, *chooser.sample(range(2**32), 100)]:
        requests.append(("seed", seed))
        for _ in range(100):
            size = chooser.choice([0, 1, 2, 3, 16, 17, 100])
            kinds = [("uniform", 0, 1), ("uniform", -3, 7.5), ("normal", 0, 1), ("normal", 0, 1.5)]
            requests.append(chooser.choice([*kinds, ("permutation", size)]))
    requests += [("permutation", 70_000), ("normal", 50, 2)]

    script = "\n".join(" ".join(map(str, request)) for request in requests)
    ours = subprocess.run(DRAWS, input=script, capture_output=True, text=True, check=True).stdout

    numpy = np.random.RandomState()
    for (kind, *arguments), line in zip(requests, ours.splitlines(), strict=True):
        expected = getattr(numpy, kind)(*arguments)
        if kind == "permutation":
            assert list(map(int, line.split())) == expected.tolist()
        elif kind == "uniform":
            assert float(line) == expected
        elif kind == "normal":
            # Maths libraries may round a logarithm's last bit differently.
            assert abs(float(line) - expected) <= 1e-15 * abs(expected)
