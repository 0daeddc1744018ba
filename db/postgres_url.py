"""A PostgreSQL URL. libpq gives it its meaning; this keeps its password out of every message."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from urllib.parse import quote, unquote, unquote_plus

_MAY_HOLD_AN_AT = "user", "password", "sslpassword", "application_name", "host", "options"
_PORT_AND_OPTIONS = rf"[0-9]+\?(?:[^@]*&)?(?:{'|'.join(_MAY_HOLD_AN_AT)})="
_HOST = r"(?:\[[^\]@/]+\]|[^:,@/?\[\]]*)(?::[0-9]*)?"
_URL = re.compile(
    rf"""postgresql://
    (?:(?P<user>[^:@/?\[]*) (?::(?!{_PORT_AND_OPTIONS})(?P<password>[^@/]*))? @)?
    (?P<hosts>{_HOST}(?:,{_HOST})*) (?:/(?P<dbname>[^@?]*))? (?:\?(?P<query>.*))?""",
    re.VERBOSE,
)
_TLS = {"true": "require"} | {mode: mode for mode in ("require", "verify-ca", "verify-full")}
_NOT_NEEDED = "timezone", "datestyle"
"""Settings that mean nothing to the bot, and that PgBouncer would refuse among ``options``."""


class UnreadableUrl(ValueError):
    """Quotes nothing, since any part of such a URL may belong to the password."""

    def __init__(self) -> None:
        super().__init__(
            "is not of the form postgresql://user:password@host:5432/database?option=value. "
            "Percent-encode the password: write / as %2F, @ as %40, & as %26 and % as %25"
        )


@dataclass(frozen=True)
class PostgresUrl:
    hosts: str
    options: dict[str, str] = field(repr=False)
    """All the rest, under libpq's names."""
    maybe_password: tuple[str, ...] = field(repr=False)
    """The options after ``password=``, which may be the rest of a password with an ``&``."""

    @classmethod
    def parse(cls, url: str) -> "PostgresUrl":
        """Refuses one in which libpq would take some of the password for a part that it quotes."""
        if not (parts := _URL.fullmatch(url)):
            raise UnreadableUrl
        options = {name: unquote(parts[name] or "") for name in ("user", "password", "dbname")}
        doubtful: list[str] = []
        after_password = False
        for option in filter(None, (parts["query"] or "").split("&")):
            name, equals, value = option.partition("=")
            # After a colon, an @ may be the end of a password that holds a / and a ?.
            stray_at = "@" in option and ":" in parts["hosts"] and name not in _MAY_HOLD_AN_AT
            if stray_at or not equals:
                raise UnreadableUrl
            if after_password:
                doubtful += filter(None, (name, unquote(value)))
            after_password |= name in ("password", "sslpassword")
            options[name] = unquote_plus(value) if name == "options" else unquote(value)
        return cls(parts["hosts"], {k: v for k, v in options.items() if v}, tuple(doubtful))

    def __str__(self) -> str:
        """Without the password and the options."""
        user, dbname = self.options.get("user"), self.options.get("dbname", "")
        hosts = self.options.get("host") or unquote(self.hosts)
        return f"postgresql://{f'{user}@' if user else ''}{hosts}/{dbname}"

    def for_libpq(self, known: Collection[str]) -> str:
        """Also takes what other drivers' URLs hold and libpq would refuse: ``ssl``, and settings
        for the server, which are the options that are not ``known`` to it."""
        options = dict(self.options)
        ssl = options.pop("ssl", "")
        if options.get("sslrootcert") == "system":
            options["sslmode"] = "verify-full"
        elif ssl in _TLS and not options.get("sslmode", "").startswith("verify"):
            options["sslmode"] = _TLS[ssl]
        for name in [name for name in options if name not in (*known, "requiressl")]:
            setting = re.sub(r"[\\\s]", r"\\\g<0>", f"{name}={options.pop(name)}")
            if name.lower() not in _NOT_NEEDED:
                options["options"] = f"{options.get('options', '')} -c {setting}".strip()
        query = "&".join(f"{name}={quote(value, safe='')}" for name, value in options.items())
        return f"postgresql://{self.hosts}/?{query}"
