# The next Clang, for the sanitizers and clang-tidy. From 22 on, clang-tidy skips system headers,
# which makes it several times as fast. It reads only modules that its own version has compiled.
channels: [conda-forge, nodefaults]
dependencies:
  - clangxx=22.1.0
  - clang-tools=22.1.0
  - compiler-rt=22.1.0
