"""The exceptions. Finding no route is not one: see `Route.status`."""

from wayfold.answers import Reason


class Error(Exception):
    """The base of Wayfold's own exceptions."""

    code: str
    """The cause, as every front end spells it, such as `invalid_query`."""

    def __init__(self, message: str, code: str = "invalid_query") -> None:
        super().__init__(message)
        self.code = code


class InputError(Error, ValueError):
    """A bad map, question or edit. Nothing has changed."""


class FileError(Error, OSError):
    """The system could not read or write a file."""


class UnreachableError(Error):
    """A question starts off the map or ran out of budget, or a fleet has no plan."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason.message, reason.code)
        self.reason = reason

    def __reduce__(self) -> tuple[type["UnreachableError"], tuple[Reason]]:
        return type(self), (self.reason,)


def _of_code(code: str, message: str) -> Error:
    """The native module calls this."""
    return (FileError if code == "file_access" else InputError)(message, code)
