"""What the user states about how a table is read, over what would be guessed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from xlfuncs.errors import Message, Setting, XlfuncsError
from xlfuncs.request import Request

Mark = Literal[".", ","]
DateOrder = Literal["dmy", "mdy"]

# In place of a header: no column has this role.
NO_COLUMN = "none"


@dataclass(frozen=True)
class ReadingSettings:
    # Role -> its headers or column letters. Several are read as one column.
    columns: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # Headers, sheets, and rows as HEADER=VALUE.
    ignore: tuple[str, ...] = ()
    # Header -> the values of the rows to read.
    only: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # Names that look like the label of a total.
    keep: tuple[str, ...] = ()
    # The kinds of oddity that the user has checked, and needs no warning of.
    accept: tuple[str, ...] = ()
    cents: bool = False
    sheet: str | None = None
    decimal: Mark | None = None
    day_first: bool | None = None
    encoding: str | None = None

    def headers_for(self, role: str) -> tuple[str, ...]:
        """Empty if nothing is stated, or if it is stated that there is no such column."""
        return tuple(name for name in self.columns.get(role, ()) if name.lower() != NO_COLUMN)

    def check_roles(self, roles: Iterable[str]) -> None:
        known = list(dict.fromkeys(roles))
        for role, headers in self.columns.items():
            if role not in known:
                raise XlfuncsError.at(
                    column_setting(role, headers[0]),
                    f'"{role_name(role)}" is no role; choose from ',
                    ", ".join(map(role_name, known)),
                )


def role_name(role: str) -> str:
    """As the user types it."""
    return role.replace("_", "-")


def column_setting(role: str, header: str) -> Setting:
    return Setting("column", header, key=role_name(role))


def check_choice(name: str, value: object, choices: Any) -> None:
    """`choices` is a Literal type. None, for "not stated", is always allowed."""
    if value not in (None, *get_args(choices)):
        listed = ", ".join(f'"{choice}"' for choice in get_args(choices))
        raise XlfuncsError(Message(Setting(name), f" must be one of {listed}"))


def _texts(given: object) -> tuple[str, ...]:
    """One value or several, each as text."""
    if given is None:
        return ()
    if isinstance(given, str) or not isinstance(given, Iterable):
        return (str(given),)
    return tuple(map(str, given))


def _by_key(name: str, given: Mapping[Any, object] | None) -> dict[str, tuple[str, ...]]:
    if given is not None and not isinstance(given, Mapping):
        raise XlfuncsError.at(Setting(name), "it must be a dict")
    return {str(key): texts for key, value in (given or {}).items() if (texts := _texts(value))}


def make_reading(
    columns: Mapping[str, object] | None = None,
    *,
    ignore: object = None,
    only: Mapping[Any, object] | None = None,
    keep: object = None,
    accept: object = None,
    cents: bool = False,
    sheet: str | None = None,
    decimal: Mark | None = None,
    dates: DateOrder | None = None,
    encoding: str | None = None,
) -> ReadingSettings:
    """From values as they were typed or passed. Wherever a list is taken, so is one value."""
    check_choice("decimal", decimal, Mark)
    check_choice("dates", dates, DateOrder)
    by_role = {
        role.strip().lower().replace("-", "_").replace(" ", "_"): headers
        for role, headers in _by_key("column", columns).items()
    }
    return ReadingSettings(
        columns=by_role,
        ignore=_texts(ignore),
        only=_by_key("only", only),
        keep=_texts(keep),
        accept=_texts(accept),
        cents=cents,
        sheet=sheet,
        decimal=decimal,
        day_first=None if dates is None else dates == "dmy",
        encoding=encoding,
    )


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    grouped: dict[str, list[str]] = {}
    for key, value in pairs:
        grouped.setdefault(key, []).append(value)
    return grouped


def reading_from(request: Request, own_options: Iterable[str] = ()) -> ReadingSettings:
    """`own_options` are the roles that have an option of their own, such as --chips."""
    columns = _grouped(request.pairs("column", "prize=Won"))
    for role in own_options:
        if (header := request.text(role)) is not None:
            columns[role] = [header]
    decimal = request.text("decimal")
    stated: dict[str, Any] = {name: request.text(name) for name in ("sheet", "dates", "encoding")}
    stated["decimal"] = {"point": ".", "comma": ","}.get(decimal or "", decimal)
    return make_reading(
        columns,
        ignore=request.texts("ignore"),
        only=_grouped(request.pairs("only", "Club=Dockside")),
        keep=request.texts("keep"),
        accept=request.texts("accept"),
        cents=request.flag("cents"),
        **stated,
    )
