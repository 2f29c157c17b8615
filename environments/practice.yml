# What runs ./book practice on a machine that has no Python 3.11 or newer of its own.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.13
