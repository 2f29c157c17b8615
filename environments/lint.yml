# Linters. clang-format and clang-tidy come with the compiler.
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.13
  - ruff=0.16
  - mypy=1.20
  - shellcheck=0.11
  - actionlint=1.7
  # The types of what the site builder imports.
  - markdown-it-py=4.2
  - types-pygments=2.19
