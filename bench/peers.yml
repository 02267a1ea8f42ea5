# The tools that mro is timed against.
channels: [conda-forge]
dependencies:
  - python=3.13
  - pylint
  - ruff
  - ty
