# What compiles the live figures to WebAssembly.
channels: [conda-forge, nodefaults]
dependencies:
  - emscripten=4.0.9
  - clang-tools=21.1.8 # for clang-scan-deps, which finds the imports
