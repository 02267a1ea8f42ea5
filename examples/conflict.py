"""A conflict: Cart and Payment are each fine, but no class can inherit from both.

mro explain examples/conflict.py::Checkout
"""


class Cached:
    pass


class Audited:
    pass


class Cart(Cached, Audited):
    pass


class Payment(Audited, Cached):
    pass


class Checkout(Cart, Payment):
    pass
