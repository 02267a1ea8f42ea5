"""Views whose methods run, or don't, depending on the order of their bases."""


class View:
    methods = ("get",)

    def dispatch(self, request: str) -> str:
        return f"page for {request}"


class LoginRequired:
    user: str | None = None

    def dispatch(self, request: str) -> str:
        if self.user is None:
            return "log in first"
        return super().dispatch(request)  # type: ignore[misc,no-any-return]


class Timed(View):
    def dispatch(self, request: str) -> str:
        self.started = True
        return super().dispatch(request)


class Reports(LoginRequired, Timed):
    user = "admin"


class Inbox(LoginRequired, View):
    pass


class Payroll(View, LoginRequired):
    pass
