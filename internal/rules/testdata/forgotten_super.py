import dataclasses


def fails(error, action):
    try:
        action()
    except error:
        return True
    return False


class Machine:
    def __init__(self):
        self.cycles = 0

    def tick(self):
        self.cycles += 1


class Loom(Machine):  # want: missing-super-call
    def __init__(self, threads):
        self.threads = threads


class WideLoom(Loom):
    pass


class Rebuilt(Machine):
    def __init__(self):
        self.cycles = 5


class Silent(Machine):
    def __init__(self):
        self.name = "silent"

    def tick(self):
        pass


class Helped(Machine):
    def __init__(self):
        self.prepare()

    def prepare(self):
        super().__init__()


class Proxy(Machine):
    def __init__(self, other):
        self.other = other

    def __getattr__(self, name):
        return getattr(self.other, name)


class Unfinished(Machine):
    def __init__(self):
        self.name = "base"


class Finished(Unfinished):
    def __init__(self):
        super().__init__()
        self.cycles = 0


@dataclasses.dataclass
class Press(Machine):  # want: missing-super-call
    force: int


@dataclasses.dataclass
class Drill(Machine):
    speed: int

    def __post_init__(self):
        super().__init__()


for made in Loom(1), WideLoom(1), Press(1):
    assert fails(AttributeError, made.tick)
for made in Rebuilt(), Silent(), Helped(), Proxy(Machine()), Finished(), Drill(1):
    made.tick()


class Room:
    def __init__(self):
        self.area = 20


class Hall(Room):  # want: missing-super-call
    def __init__(self):
        self.seats = 12


class Shed(Room):
    def __init__(self):
        self.tools = 3


hall = Hall()
assert fails(AttributeError, lambda: hall.area) and Shed().tools == 3
log = []


class Form:
    def clean(self):
        pass

    def render(self):
        return "form"


class Counted(Form):
    def clean(self):
        super().clean()
        log.append("count")

    def render(self):
        return super().render() + "!"


class Named(Counted):  # want: missing-super-call
    def clean(self):
        log.append("name")

    def render(self):
        return "name"


class Unchecked(Counted):
    def clean(self):
        pass


Named().clean()
assert log == ["name"]


class Resource:
    def close(self, force):
        log.append(force)


class File(Resource):
    def close(self, force):
        super().close(force)
        log.append("file")


class Socket(Resource):
    def close(self, force):
        log.append("socket")
        Resource.close(self, force)


class Pipe(Resource):  # want: missing-super-call
    def close(self, force):
        log.append("pipe")


Pipe().close(True)
assert True not in log


class Letter:
    def __init__(self):
        self.lines = []

    def count(self):
        return len(self.lines)


class Copy(Letter):
    def __new__(cls, original):
        made = super().__new__(cls)
        vars(made).update(vars(original))
        return made

    def __init__(self, original):
        self.original = original


assert Copy(Letter()).count() == 0


class Filter:
    def __init__(self, engine):
        self.engine = engine

    def stop(self):
        return self.engine.upper()


class DepthFilter(Filter):
    def __init__(self, depth):
        self.depth = depth

    @classmethod
    def for_engine(cls, engine):
        made = cls(3)
        made.engine = engine
        return made


class SizeFilter(Filter):  # want: missing-super-call
    def __init__(self, size):
        self.size = size

    @classmethod
    def for_engine(cls, engine):
        return cls(len(engine))


assert DepthFilter.for_engine("e").stop() == "E"
assert fails(AttributeError, SizeFilter.for_engine("e").stop)
