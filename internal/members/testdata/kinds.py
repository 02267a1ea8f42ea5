import abc
import collections
import dataclasses
import functools
import sys
import typing


def helper(self): ...


class Plain:
    annotated: int
    a = b = 1
    c, d = 2, helper
    __private = 0
    gone = 1
    del gone
    borrowed = helper
    get = dict.get
    short = lambda self: 0  # noqa: E731

    if sys.version_info >= (3, 11):
        def recent(self): ...
    else:
        @property
        def old(self): ...

    if typing.TYPE_CHECKING:
        def imagined(self): ...

    def __add__(self, other): ...
    __radd__ = __add__
    def __eq__(self, other): ...
    def __new__(cls): ...
    def __init_subclass__(cls): ...

    @typing.overload
    def pick(self, x: int): ...
    def pick(self, x): ...

    @property
    def size(self): ...
    @size.setter
    def size(self, value): ...
    width = property(helper)

    @functools.cached_property
    def cached(self): ...
    @staticmethod
    def static(): ...
    @classmethod
    def make(cls): ...

    class Inner: ...


class Patched(Plain):
    doomed = 1


Patched.later = helper
del Patched.doomed
for name in ("x", "y"):
    setattr(Patched, name, helper)


def copy(name):
    setattr(Patched, name, helper)


for name in ("u", "v"):
    copy(name)


class Meta(type):
    def __init__(cls, name, bases, members):
        cls.complete(members)

    def complete(cls, members):
        if "size" in members:
            cls.measure = helper


class Measured(metaclass=Meta):
    size = 1


class Slotted:
    __slots__ = ("__y", "x")


@dataclasses.dataclass
class Record:
    x: int = 0
    y: list = dataclasses.field(default_factory=list)
    def __repr__(self): ...


@dataclasses.dataclass(frozen=True, order=True)
class Frozen:
    x: int


@functools.total_ordering
class Ordered:
    def __lt__(self, other): ...


class Abstract(abc.ABC):
    @property
    @abc.abstractmethod
    def size(self): ...
    @abc.abstractmethod
    def run(self): ...


class Half(Abstract, dict):
    def run(self): ...


class Point(collections.namedtuple("Pair", "x y")):
    pass


class Sized(typing.Protocol):
    def size(self): ...


def tagged(cls):
    cls.tag = 1
    return cls


@tagged
class Tagged:
    pass


class Registering:
    def __init_subclass__(cls):
        cls.registered = True


class Registered(Registering):
    pass
