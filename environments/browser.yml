# What tests the site, with the chromium on the PATH. It holds the builder's Python libraries too.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.13
  - markdown-it-py=4.2
  - pygments=2.21
  - lxml=6.1
  - polib=1.2
  - playwright-python=1.58
  - pytest=9.1
