# What it takes to build and run a chapter. Other commands add a file from environments/.
channels: [conda-forge, nodefaults]
dependencies:
  - cmake=4.4
  - ninja=1.13
  - clangxx=21.1.8
  - clang-tools=21.1.8
  - compiler-rt=21.1.8
  - cli11=2.7
