# The libraries that our results are checked against and timed beside.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.13
  - numpy=2.5
  - scipy=1.18
  - scikit-learn=1.9
  - statsmodels=0.15
  - pytest=9.1
