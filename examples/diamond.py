"""A diamond: Logged's super() call goes sideways, to a class that it never heard of.

mro explain examples/diamond.py::Store
mro lookup examples/diamond.py::Store save
"""


class Storage:
    def save(self) -> None:
        print("written")


class Logged(Storage):
    def save(self) -> None:
        print("logged")
        super().save()


class Validated(Storage):
    def save(self) -> None:
        print("validated")
        super().save()


class Store(Logged, Validated):
    pass


if __name__ == "__main__":
    Store().save()
