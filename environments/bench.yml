# Google Benchmark, Eigen, and the peers again: they must share one Python with Polars.
channels: [conda-forge, nodefaults]
dependencies:
  - benchmark=1.9
  - eigen=5.0
  - python=3.13
  - numpy=2.5
  - scipy=1.18
  - scikit-learn=1.9
  - statsmodels=0.15
  - pandas=3.0
  - polars=1.44
  - pyarrow=25
