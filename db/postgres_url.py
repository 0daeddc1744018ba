"""Reads a PostgreSQL URL as psql does, which differs from asyncpg in passwords and options."""

import logging
import re
import ssl
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from urllib.parse import unquote, unquote_plus, urlencode

CONNECT_SECONDS = 10

_DEFAULT_PORT = "5432"
# The options of psql, by what becomes of them. Any other is a setting for the server.
_PASSED_ON = """
    host hostaddr port dbname user password passfile service options application_name
    connect_timeout target_session_attrs krbsrvname gsslib ssl requiressl sslmode sslnegotiation
    sslcert sslkey sslpassword sslrootcert sslcrl ssl_min_protocol_version ssl_max_protocol_version
"""
_NOT_NEEDED = """
    client_encoding fallback_application_name keepalives keepalives_idle keepalives_interval
    keepalives_count tcp_user_timeout load_balance_hosts sslcompression sslsni sslkeylogfile
    gssdelegation min_protocol_version max_protocol_version
"""
_NOT_ENFORCED = "channel_binding gssencmode require_auth requirepeer sslcertmode sslcrldir"
_KNOWN = f"{_PASSED_ON} {_NOT_NEEDED} {_NOT_ENFORCED}".split()
_MAY_HOLD_AN_AT = "user", "password", "sslpassword", "application_name", "host", "options"

_URL = re.compile(
    rf"""postgresql://
    (?:(?P<user>[^:@/?]*) (?::(?P<password>(?:(?!\?(?:{"|".join(_KNOWN)})=)[^@/])*))? @)?
    (?P<hosts>[^@/?]*) (?:/(?P<dbname>[^@?]*))? (?:\?(?P<query>.*))?""",
    re.VERBOSE,
)
_HOST = re.compile(r"(?:\[(?P<ipv6>[^\]]+)\]|(?P<name>[^:\[\]]*))(?::(?P<port>[0-9]*))?")

log = logging.getLogger(__name__)


class UnreadableUrl(ValueError):
    """Quotes nothing, since any part of such a URL may belong to the password."""

    def __init__(self) -> None:
        super().__init__(
            "is not of the form postgresql://user:password@host:5432/database?option=value. "
            "Percent-encode the password: write / as %2F, @ as %40, & as %26 and % as %25"
        )


@dataclass(frozen=True)
class PostgresUrl:
    options: dict[str, str] = field(repr=False)
    """The whole URL, under psql's names."""
    maybe_password: tuple[str, ...] = field(repr=False)
    """Unknown options after ``password=``, which may be the rest of a password with an ``&``."""

    @classmethod
    def parse(cls, url: str) -> "PostgresUrl":
        parts = _URL.fullmatch(url)
        if not parts:
            raise UnreadableUrl
        options = {name: unquote(parts[name] or "") for name in ("user", "password", "dbname")}
        options |= _hosts(parts["hosts"])
        doubtful: list[str] = []
        after_password = False
        # After a colon, an @ may be the end of a password that holds a / and a ?.
        with_an_at = _MAY_HOLD_AN_AT if ":" in parts["hosts"] else _KNOWN
        for option in filter(None, (parts["query"] or "").split("&")):
            name, equals, value = option.partition("=")
            if not equals or ("@" in option and name not in with_an_at):
                raise UnreadableUrl
            if after_password and name not in _KNOWN:
                doubtful += filter(None, (name, unquote(value)))
            after_password |= name in ("password", "sslpassword")
            options[name] = unquote_plus(value) if name == "options" else unquote(value)
        if not re.fullmatch("[0-9,]*", options["port"]):
            raise UnreadableUrl
        return cls({name: value for name, value in options.items() if value}, tuple(doubtful))

    def __str__(self) -> str:
        """Without the password and the options."""
        user, host, port, dbname = map(self.options.get, ("user", "host", "port", "dbname"))
        where = f"{host or ''}:{port}" if port else host or ""
        return f"postgresql://{f'{user}@' if user else ''}{where}/{dbname or ''}"

    def for_asyncpg(self) -> dict[str, Any]:
        """The arguments of ``asyncpg.connect``."""
        options = dict(self.options)
        asks_for_tls = (
            options.pop("ssl", "") == "true",
            options.pop("requiressl", "") == "1",
            options.get("channel_binding") == "require",
        )
        if any(asks_for_tls) and not options.get("sslmode", "").startswith("verify"):
            options["sslmode"] = "require"
        for name in _NOT_NEEDED.split():
            options.pop(name, None)
        for name in _NOT_ENFORCED.split():
            if options.pop(name, "disable") not in ("disable", "allow", "prefer"):
                _warn_once(name)

        host, address = options.pop("host", ""), options.pop("hostaddr", "")
        port, seconds = options.pop("port", ""), int(options.pop("connect_timeout", 0))
        arguments: dict[str, Any] = {"timeout": seconds if seconds > 0 else CONNECT_SECONDS}
        if options.get("sslrootcert") == "system":
            del options["sslrootcert"]
            options["sslmode"], arguments["ssl"] = "verify-full", ssl.create_default_context()
        if address and not (host and options.get("sslmode") == "verify-full"):
            host = address  # Otherwise the name is needed, to check the certificate.
        if host:
            arguments["host"] = host.split(",")
        if port:
            arguments["port"] = [int(each or _DEFAULT_PORT) for each in port.split(",")]
        return arguments | {"dsn": f"postgresql://?{urlencode(options)}"}


def _hosts(listed: str) -> dict[str, str]:
    names, ports = [], []
    for host in listed.split(","):
        parts = _HOST.fullmatch(host)
        if not parts:
            raise UnreadableUrl
        names.append(unquote(parts["ipv6"] or parts["name"]))
        ports.append(parts["port"] or "")
    return {"host": ",".join(names), "port": ",".join(ports) if any(ports) else ""}


@cache
def _warn_once(option: str) -> None:
    log.warning(
        "The PostgreSQL driver cannot enforce %s. To be sure of the server, "
        "use sslmode=verify-full with sslrootcert=system or the server's own certificate.",
        option,
    )
