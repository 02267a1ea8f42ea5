"""A silent fault: Payroll imports cleanly, but its login check never runs.

mro show examples/mixin_order.py::Payroll
mro lookup examples/mixin_order.py::Payroll dispatch
"""


class View:
    def dispatch(self, user: str) -> str:
        return f"200 {type(self).__name__} for {user}"


class LoginRequired:
    def dispatch(self, user: str) -> str:
        if user == "anonymous":
            return "403 Forbidden"
        return super().dispatch(user)  # type: ignore[misc, no-any-return]


class Invoices(LoginRequired, View):
    pass


class Payroll(View, LoginRequired):
    pass


if __name__ == "__main__":
    print(Invoices().dispatch("anonymous"))
    print(Payroll().dispatch("anonymous"))
