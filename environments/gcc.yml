# The second compiler.
channels: [conda-forge, nodefaults]
dependencies:
  - gxx=16.2
