# What tests the site, with the chromium on the PATH.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.13
  - playwright-python=1.58
  - polib=1.2
  - pytest=9.1
