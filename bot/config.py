"""The settings. ``config.example.toml`` explains each one."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import timedelta
from difflib import SequenceMatcher
from itertools import product
from pathlib import Path
from typing import Any, Literal, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, field_validator

from bot import config_file
from bot.config_file import ConfigError
from bot.config_urls import holds_data, locate_database, locate_path, proxy_url

_PREFIX = "NTTBOT_"
# Kubernetes sets these in every container beside a service called nttbot.
_NOT_OURS = re.compile(r"NTTBOT_([A-Z0-9]+_)?(SERVICE_\w+|PORT_\d+_\w+|PORT=(tcp|udp)://)")
_HIGHEST_LIMIT = 1_000_000
_AROUND_A_TOKEN = " \t\r\n\"'`“”‘’<>\u00a0\u200b\ufeff"


class _Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, hide_input_in_errors=True, str_strip_whitespace=True
    )


class DiscordSettings(_Section):
    token: SecretStr | None = None
    api_url: str | None = None
    gateway_url: str | None = None
    proxy: SecretStr | None = None
    sync_commands: bool = True

    @field_validator("token")
    @classmethod
    def _token_as_pasted(cls, given: SecretStr | None) -> SecretStr | None:
        pasted = given.get_secret_value().strip(_AROUND_A_TOKEN) if given else ""
        token = re.sub(r"(?i)^bot(\s+|$)", "", pasted).strip(_AROUND_A_TOKEN)
        if not re.fullmatch("[!-~]*", token):
            raise ValueError("has a space or an unusual character inside; copy it again")
        return SecretStr(token) if token else None

    @field_validator("api_url")
    @classmethod
    def _api_url(cls, url: str | None) -> str | None:
        if url and not re.fullmatch(r"https?://[^/\s]+\S*/api/v10/?", url):
            raise ValueError("must start with http:// or https:// and end in /api/v10")
        return url.rstrip("/") if url else None

    @field_validator("gateway_url")
    @classmethod
    def _gateway_url(cls, url: str | None) -> str | None:
        if url and not re.fullmatch(r"wss?://[^/\s]+\S*", url):
            raise ValueError("must be a URL that starts with ws:// or wss://")
        return url or None

    @field_validator("proxy")
    @classmethod
    def _proxy(cls, given: SecretStr | None) -> SecretStr | None:
        url = given.get_secret_value().strip() if given else ""
        return SecretStr(proxy_url(url)) if url else None


class DatabaseSettings(_Section):
    url: str = Field("", validate_default=True, repr=False)
    """An absolute file path, or a URL that starts with ``postgresql://``."""

    @field_validator("url")
    @classmethod
    def _path_or_url(cls, url: str) -> str:
        return locate_database(url)


class BackupSettings(_Section):
    folder: str = ""
    """Absolute, or blank for the default."""
    every_hours: float = Field(24, ge=0, le=_HIGHEST_LIMIT)
    keep: int = Field(7, ge=1, le=_HIGHEST_LIMIT)

    @field_validator("folder")
    @classmethod
    def _absolute(cls, folder: str) -> str:
        return folder and locate_path(folder)

    @property
    def plan(self) -> tuple[str, timedelta, int]:
        """The interval is at least a second, because a backup is named after its second."""
        return self.folder, timedelta(seconds=max(self.every_hours * 3600, 1)), self.keep


class SolverSettings(_Section):
    memory_mb: int = Field(256, ge=64, le=2**20)
    threads: int = Field(1, ge=1, le=256)


class LimitSettings(_Section):
    open_challenges: int = Field(10, ge=1, le=_HIGHEST_LIMIT)
    live_matches: int = Field(25, ge=1, le=_HIGHEST_LIMIT)
    commands_per_minute: int = Field(120, ge=1, le=_HIGHEST_LIMIT)
    rated_per_day: int = Field(5, ge=1, le=_HIGHEST_LIMIT)


class MetricsSettings(_Section):
    enabled: bool = False
    host: str = Field("127.0.0.1", min_length=1)
    port: int = Field(9108, ge=1, le=65535)


class LogSettings(_Section):
    level: Literal["debug", "info", "warning", "error"] = "info"

    @field_validator("level", mode="before")
    @classmethod
    def _any_case(cls, level: object) -> object:
        return level.strip().lower() if isinstance(level, str) else level


class Settings(BaseModel):
    """Holds just what it is given; ``load_settings`` reads the files and the environment."""

    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)

    discord: DiscordSettings = Field(default_factory=DiscordSettings)
    database: DatabaseSettings = Field(default_factory=DatabaseSettings)
    backups: BackupSettings = Field(default_factory=BackupSettings)
    solver: SolverSettings = Field(default_factory=SolverSettings)
    limits: LimitSettings = Field(default_factory=LimitSettings)
    metrics: MetricsSettings = Field(default_factory=MetricsSettings)
    log: LogSettings = Field(default_factory=LogSettings)


class LoadedSettings(Settings):
    source: Path | None = Field(exclude=True)
    """The file that was read, if any."""
    warnings: tuple[str, ...] = Field(exclude=True)
    """What was found and not used, in words for the operator."""
    files_with_secrets: tuple[Path, ...] = Field(exclude=True)
    """The settings file and ``.env``, each if it holds the token or may hold a password."""


KEYS = tuple(
    f"{name}.{key}"
    for name, section in get_type_hints(Settings).items()
    if name in Settings.model_fields
    for key in section.model_fields
)


class _Variables:
    """The environment or ``.env``. A blank variable sets nothing, and the token has two names."""

    def __init__(self, variables: Mapping[str, str], place: str = "") -> None:
        self.given = {name.upper(): value for name, value in variables.items() if value.strip()}
        self.place = place

    def name_of(self, key: str) -> str | None:
        """The variable that sets ``key`` here."""
        names = (_variable(key), "DISCORD_TOKEN") if key == "discord.token" else (_variable(key),)
        return next((name for name in names if name in self.given), None)

    def holds_a_secret(self) -> bool:
        urls = (_variable("database.url"), _variable("discord.proxy"), "DATABASE_URL")
        logins = (re.search(r":[^/]*@|password=", self.given.get(name, "")) for name in urls)
        return bool(self.name_of("discord.token")) or any(logins)


def load_settings(path: Path | None = None) -> LoadedSettings:
    """The defaults, under the file, under ``.env``, under the environment.

    Raises ``ConfigError``.
    """
    source = config_file.find(path)
    sections = config_file.read(source) if source else {}
    warnings = []
    try:
        dotenv = config_file.read_dotenv()
    except ConfigError as error:  # It may well belong to another program.
        dotenv = {}
        warnings.append(f"{error} So it is ignored.")
    in_dotenv = f" in {config_file.DOTENV}"
    unknown = [
        *(f"{source}: {problem}" for problem in _unknown_keys(sections)),
        *_unknown_names(os.environ),
        *_unknown_names(dotenv, in_dotenv),
    ]
    if unknown:
        raise ConfigError("\n".join(unknown[:10]))
    variables = (_Variables(os.environ), _Variables(dotenv, in_dotenv))
    in_file = {_variable(f"{s}.{k}"): str(v) for s in sections for k, v in sections[s].items()}
    files = {source: _Variables(in_file), config_file.absolute(config_file.DOTENV): variables[1]}
    url = sections.get("database", {}).get("url", "")
    if not (str(url).strip() or any(place.name_of("database.url") for place in variables)):
        sections["database"] = {"url": _hosts_database(variables)}
    elif source and isinstance(url, str):
        with suppress(ValueError):  # Validation reports it, unless a variable overrides it.
            sections.setdefault("database", {})["url"] = locate_database(url.strip(), source.parent)
    folder = sections.get("backups", {}).get("folder")
    if source and isinstance(folder, str) and folder.strip():
        with suppress(ValueError):
            sections["backups"]["folder"] = locate_path(folder.strip(), source.parent)

    for place, key in product(reversed(variables), KEYS):
        if variable := place.name_of(key):
            section, name = key.split(".")
            sections.setdefault(section, {})[name] = place.given[variable]
    with_secrets = tuple(p for p in files if p and files[p].holds_a_secret())
    try:
        return LoadedSettings(
            **sections, source=source, warnings=tuple(warnings), files_with_secrets=with_secrets
        )
    except ValidationError as error:
        raise ConfigError("\n".join(_bad_values(error, variables, source))) from None


def _variable(key: str) -> str:
    return _PREFIX + key.upper().replace(".", "__")


def _hosts_database(variables: Sequence[_Variables]) -> str:
    """DATABASE_URL, or blank. Hosts set it unasked, so it must not hide a file that is in use."""
    place = next((place for place in variables if "DATABASE_URL" in place.given), None)
    if place is None:
        return ""
    named, ours, file = f"DATABASE_URL{place.place}", _variable("database.url"), locate_database("")
    stay = f'To keep everything in a file on this machine, set {ours} to "{file}".'
    try:
        url = locate_database(place.given["DATABASE_URL"].strip())
    except ValueError as error:
        raise ConfigError(f"{named} {error}.\n{stay}") from None
    if url != file and holds_data(Path(file)):
        raise ConfigError(
            f"{named} is set, but there is data in {file} too. Choose one.\n{stay}\n"
            f'To move to the other database, run: nttbot copy "{file}" "$DATABASE_URL"\n'
            f"Then move the file away, or set {ours} to the same URL."
        )
    return url


def _unknown_keys(sections: Mapping[str, Any]) -> Iterator[str]:
    for section, values in sections.items():
        if isinstance(values, dict) and (values or section in Settings.model_fields):
            unknown = [key for name in values if (key := f"{section}.{name}") not in KEYS]
        else:
            unknown = [section]
        for key in unknown:
            real_section, name = _nearest(key).split(".")
            yield f"{_shown(key)} is not a setting. Did you mean {name} under [{real_section}]?"


def _unknown_names(variables: Mapping[str, str], place: str = "") -> Iterator[str]:
    known = set(map(_variable, KEYS))
    for variable, value in sorted(variables.items()):
        name = variable.upper()
        if name.startswith(_PREFIX) and not (name in known or _NOT_OURS.match(f"{name}={value}")):
            nearest = _variable(_nearest(name.removeprefix(_PREFIX).replace("__", ".")))
            named = f"{_shown(variable)}{place}"
            yield f"The variable {named} is not a setting. Did you mean {nearest}?"


def _nearest(key: str) -> str:
    """Also compares the name alone, so that a key in the wrong section is found."""
    typed = key.lower()[:100]

    def likeness(real: str) -> tuple[float, float]:
        section, name = real.split(".")
        pairs = ((typed, real), (typed, section), (typed.rpartition(".")[2], name))
        ratios = [SequenceMatcher(None, *pair).ratio() for pair in pairs]
        return max(ratios), ratios[0]

    return max(KEYS, key=likeness)


def _shown(key: str) -> str:
    """A secret pasted in the place of a key is not repeated."""
    looks_like_a_name = re.fullmatch(r"[\w .-]{1,60}", key) and not re.search(r"[^\W_]{16}", key)
    return key if looks_like_a_name else "An unreadable key"


def _bad_values(
    error: ValidationError, variables: Sequence[_Variables], source: Path | None
) -> Iterator[str]:
    for problem in error.errors():
        key = ".".join(map(str, problem["loc"][:2]))
        reason = re.sub(r"^(Value error, |(Input|String) )|, unable to .*", "", problem["msg"])
        reason = reason.replace("a valid boolean", "true or false")
        origins = (f"{name}{found.place}" for found in variables if (name := found.name_of(key)))
        yield f"{next(origins, source)}: {key} {reason}."
