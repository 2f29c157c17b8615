"""Chapter 8 in NumPy."""

import csv
from pathlib import Path

import numpy as np

used = ["body_mass_g", "bill_depth_mm", "flipper_length_mm", "species", "sex"]
with Path(__file__).with_name("penguins.csv").open() as file:
    rows = [[row[name] for name in used] for row in csv.DictReader(file)]
mass, depth, flipper, species, sex = np.array([row for row in rows if "NA" not in row]).T

numbers = [np.ones(len(mass)), depth.astype(float), flipper.astype(float)]
X = np.column_stack([*numbers, species == "Chinstrap", species == "Gentoo", sex == "male"])
theta = np.linalg.lstsq(X, mass.astype(float))[0]

print(f"body_mass_g = {theta[0]:.6g} + {theta[1]:.6g} × bill_depth_mm")
print(f"row 1: {theta @ [1, 17.5, 188, 0, 0, 0]:.6g},")
