"""The settings. ``config.example.toml`` explains each one."""

import os
import re
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, Literal, get_type_hints

from platformdirs import user_data_path
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PrivateAttr,
    SecretStr,
    ValidationError,
    field_validator,
)
from pydantic_settings import (
    BaseSettings,
    EnvSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from bot import config_file
from bot.config_file import ConfigError

__all__ = ["ConfigError", "Settings", "load_settings"]

_PREFIX = "NTTBOT_"
# Kubernetes sets these in every container beside a service called nttbot.
_NOT_OURS = re.compile(r"NTTBOT_([A-Z0-9]+_)?(SERVICE_\w+|PORT_\d+_\w+|PORT=(tcp|udp)://)")
_AROUND_A_TOKEN = " \t\r\n\"'`“”‘’<>\u00a0\u200b\ufeff"


class _Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, hide_input_in_errors=True, str_strip_whitespace=True
    )


class DiscordSettings(_Section):
    token: SecretStr | None = None
    api_url: str | None = None
    gateway_url: str | None = None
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


class DatabaseSettings(_Section):
    url: str = Field("", validate_default=True, repr=False)
    """An absolute file path, or a URL that starts with ``postgresql://``."""

    @field_validator("url")
    @classmethod
    def _path_or_url(cls, url: str) -> str:
        return _locate_database(url)


class SolverSettings(_Section):
    memory_mb: int = Field(256, ge=64)
    threads: int = Field(1, ge=1)


class LimitSettings(_Section):
    open_challenges: int = Field(10, ge=1)
    live_matches: int = Field(25, ge=1)
    commands_per_minute: int = Field(120, ge=1)
    rated_per_day: int = Field(5, ge=1)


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


class Settings(BaseSettings):
    """Holds just what it is given; ``load_settings`` reads the file and the environment."""

    model_config = SettingsConfigDict(
        env_prefix=_PREFIX,
        env_nested_delimiter="__",
        env_ignore_empty=True,
        hide_input_in_errors=True,
    )

    discord: DiscordSettings = Field(default_factory=DiscordSettings)
    database: DatabaseSettings = Field(default_factory=DatabaseSettings)
    solver: SolverSettings = Field(default_factory=SolverSettings)
    limits: LimitSettings = Field(default_factory=LimitSettings)
    metrics: MetricsSettings = Field(default_factory=MetricsSettings)
    log: LogSettings = Field(default_factory=LogSettings)

    _source: Path | None = PrivateAttr(None)

    @property
    def source(self) -> Path | None:
        """The file that was read, if any."""
        return self._source

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return (init_settings,)


KEYS = tuple(
    f"{name}.{key}"
    for name, section in get_type_hints(Settings).items()
    if name in Settings.model_fields
    for key in section.model_fields
)


def load_settings(path: Path | None = None) -> Settings:
    """The defaults, under the file, under the environment. Raises ``ConfigError``."""
    source = config_file.find(path)
    sections = config_file.read(source) if source else {}
    _refuse([*(f"{source}: {problem}" for problem in _unknown_keys(sections)), *_unknown_names()])

    origins = {}
    for key, (variable, value) in _from_environment().items():
        section, name = key.split(".")
        sections.setdefault(section, {})[name] = value
        origins[key] = variable
    url = sections.get("database", {}).get("url")
    if source and isinstance(url, str) and "database.url" not in origins:
        try:
            sections["database"]["url"] = _locate_database(url.strip(), source.parent)
        except ValueError as error:
            raise ConfigError(f"{source}: database.url {error}.") from None

    try:
        settings = Settings(**sections)
    except ValidationError as error:
        raise ConfigError("\n".join(_bad_values(error, origins, source))) from None
    settings._source = source
    return settings


def _locate_database(url: str, folder: Path | None = None) -> str:
    if re.search(r"[\x00-\x1f]", url):
        hint = config_file.BACKSLASH_HINT.rstrip(".")
        raise ValueError(f"holds a backslash that was read as an escape. {hint}")
    if server := re.fullmatch(r"(?i)postgres(?:ql)?(?:\+\w+)?://(.*)", url):
        return f"postgresql://{server[1]}"
    path = file[1] if (file := re.fullmatch(r"(?i)sqlite(?:\+\w+)?:///([^?]+)", url)) else url
    # A mistyped URL must not become the name of a file: that would put its password in the logs.
    if re.search(r"://|^[\w+]{2,}:|^:memory:|:\S+@|password=", path):
        raise ValueError(
            "must be a file path, sqlite:///PATH or postgresql://USER:PASSWORD@HOST/DATABASE"
        )
    if re.match(r"[A-Za-z]:[\\/]|[.~]*\\", path) and os.name != "nt":
        raise ValueError("is a Windows path, but this system is not Windows")
    default = user_data_path("nttbot", appauthor=False) / "nttbot.sqlite3"
    return str(config_file.absolute(path or default, folder))


def _variable(key: str) -> str:
    return _PREFIX + key.upper().replace(".", "__")


def _from_environment() -> dict[str, tuple[str, object]]:
    """For each key that is set, the variable and its value. A blank variable sets nothing."""
    given: dict[str, tuple[str, object]] = {
        "discord.token": ("DISCORD_TOKEN", os.environ.get("DISCORD_TOKEN", ""))
    }
    for section, values in EnvSettingsSource(Settings)().items():
        for name, value in values.items():
            if str(value).strip():
                given[f"{section}.{name}"] = (_variable(f"{section}.{name}"), value)
    return {key: found for key, found in given.items() if str(found[1]).strip()}


def _unknown_keys(sections: Mapping[str, Any]) -> Iterator[str]:
    for section, values in sections.items():
        if isinstance(values, dict) and (values or section in Settings.model_fields):
            unknown = [key for name in values if (key := f"{section}.{name}") not in KEYS]
        else:
            unknown = [section]
        for key in unknown:
            real_section, name = _nearest(key).split(".")
            yield f"{_shown(key)} is not a setting. Did you mean {name} under [{real_section}]?"


def _unknown_names() -> Iterator[str]:
    known = set(map(_variable, KEYS))
    for variable, value in sorted(os.environ.items()):
        name = variable.upper()
        if name.startswith(_PREFIX) and not (name in known or _NOT_OURS.match(f"{name}={value}")):
            nearest = _variable(_nearest(name.removeprefix(_PREFIX).replace("__", ".")))
            yield f"The variable {_shown(variable)} is not a setting. Did you mean {nearest}?"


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
    error: ValidationError, origins: Mapping[str, str], source: Path | None
) -> Iterator[str]:
    for problem in error.errors():
        key = ".".join(map(str, problem["loc"][:2]))
        reason = re.sub(r"^(Value error, |(Input|String) )|, unable to .*", "", problem["msg"])
        reason = reason.replace("a valid boolean", "true or false")
        yield f"{origins.get(key, source)}: {key} {reason}."


def _refuse(problems: list[str]) -> None:
    if problems:
        raise ConfigError("\n".join(problems[:10]))
