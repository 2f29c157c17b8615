# What chapter 8 and the lsq command read and write files with.
channels: [conda-forge, nodefaults]
dependencies:
  - libarrow=25
  - libiconv=1.18
  - libutf8proc=2.11
  - nlohmann_json=3.12
