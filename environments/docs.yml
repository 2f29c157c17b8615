# What builds the site.
channels: [conda-forge, nodefaults]
dependencies:
  - doxygen=1.18
  - mathjax=3.2.2
  - nodejs=26
  - python=3.13
  - markdown-it-py=4.2
  - pygments=2.21
  - lxml=6.1
  - polib=1.2
  - font-ttf-ibm-plex-sans=1.1.0
  - font-ttf-source-code-pro=2.038
