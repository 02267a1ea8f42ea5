# The code that the figures in the docs are measured on.
channels: [conda-forge]
dependencies:
  - python=3.13
  - celery=5.6
  - django=6.0
  - djangorestframework=3.17
  - flask=3.1
  - matplotlib-base=3.11
  - pandas=3.0
  - pydantic=2.13
  - scikit-learn=1.9
  - sqlalchemy=2.1
  - sympy=1.14
