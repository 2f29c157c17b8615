# The test framework, Eigen as a reference, and an XML parser to read figures back.
channels: [conda-forge, nodefaults]
dependencies:
  - gtest=1.17
  - gmock=1.17
  - eigen=5.0
  - pugixml=1.15
