import os
import re
import shutil
import sqlite3
import tomllib
import traceback
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.config import KEYS, Settings, load_settings
from bot.config_file import ConfigError

EXAMPLE = Path(__file__).parents[1] / "config.example.toml"
TOKEN = "notARealTokenAtAll0123456.Gabcde.secretSecretSecretSecretSecret0123456"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith(("NTTBOT_", "XDG_", "DISCORD_TOKEN", "DATABASE_URL")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path


def write(text, path="config.toml", encoding="utf-8"):
    path = Path(path).absolute()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def refusal(text="", encoding="utf-8"):
    with pytest.raises(ConfigError) as caught:
        load_settings(write(text, encoding=encoding))
    assert "secret" not in "".join(traceback.format_exception(caught.value)).lower()
    return str(caught.value)


def test_no_file_is_needed(home):
    loaded = load_settings()
    assert loaded.source is None
    assert loaded.model_dump() == {
        "discord": {
            "token": None,
            "api_url": None,
            "gateway_url": None,
            "proxy": None,
            "sync_commands": True,
        },
        "database": {"url": str(home / ".local/share/nttbot/nttbot.sqlite3")},
        "backups": {"folder": "", "every_hours": 24, "keep": 7},
        "solver": {"memory_mb": 256, "threads": 1},
        "limits": {
            "open_challenges": 10,
            "live_matches": 25,
            "commands_per_minute": 120,
            "rated_per_day": 5,
        },
        "metrics": {"enabled": False, "host": "127.0.0.1", "port": 9108},
        "log": {"level": "info"},
    }


def test_the_example_loads_to_the_defaults():
    assert load_settings(EXAMPLE).model_dump() == Settings().model_dump()


def test_the_example_explains_every_setting():
    text = EXAMPLE.read_text()
    listed = [f"{section}.{key}" for section, keys in tomllib.loads(text).items() for key in keys]
    assert listed == list(KEYS)
    assert re.findall(r"(?m)^# .{20,}\n(\w+) = ", text) == [key.split(".")[1] for key in KEYS]


def test_a_named_file_beats_the_working_folder_which_beats_the_users(home):
    users = write("solver.threads = 2", home / ".config/nttbot/config.toml")
    assert (load_settings().solver.threads, load_settings().source) == (2, users)
    near = write("solver.threads = 3")
    assert (load_settings().solver.threads, load_settings().source) == (3, near)
    write("solver.threads = 4", home / "mes réglages/bot.toml")
    assert load_settings(Path("~/mes réglages/bot.toml")).solver.threads == 4


@pytest.mark.parametrize(("path", "reason"), [("gone.toml", "not exist"), (".", "cannot be read")])
def test_a_named_file_must_be_readable(path, reason):
    with pytest.raises(ConfigError, match=reason):
        load_settings(Path(path))


def test_the_environment_overrides_single_keys_of_the_file(monkeypatch):
    write('discord.token = "old"\nmetrics = {port = 1, host = "::1"}')
    monkeypatch.setenv("NTTBOT_METRICS__PORT", "2")
    monkeypatch.setenv("NTTBOT_LOG__LEVEL", "DEBUG")
    monkeypatch.setenv("DISCORD_TOKEN", "plain")
    loaded = load_settings()
    assert (loaded.metrics.port, loaded.metrics.host, loaded.log.level) == (2, "::1", "debug")
    assert loaded.discord.token.get_secret_value() == "plain"
    monkeypatch.setenv("NTTBOT_DISCORD__TOKEN", "12345")
    assert load_settings().discord.token.get_secret_value() == "12345"


@pytest.mark.parametrize("blank", ["", "  "])
def test_a_blank_variable_leaves_the_file_in_force(monkeypatch, blank):
    write('discord.token = "kept"\nsolver.threads = 2')
    for name in ("DISCORD_TOKEN", "NTTBOT_DISCORD__TOKEN", "NTTBOT_SOLVER__THREADS"):
        monkeypatch.setenv(name, blank)
    loaded = load_settings()
    assert (loaded.discord.token.get_secret_value(), loaded.solver.threads) == ("kept", 2)


def test_settings_built_directly_read_nothing(monkeypatch):
    write("solver.threads = 3")
    monkeypatch.setenv("NTTBOT_SOLVER__THREADS", "2")
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    built = Settings(solver={"memory_mb": 64})
    assert (built.solver.threads, built.solver.memory_mb, built.discord.token) == (1, 64, None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_may_come_from_any_editor(encoding, newline):
    path = write(f'[database]{newline}url = "é.db"{newline}', encoding=encoding)
    assert load_settings().database.url == str(path.with_name("é.db"))


def test_a_legacy_encoding_is_refused_rather_than_guessed():
    assert "line 2: this is not UTF-8" in refusal('[database]\nurl = "é.db"', encoding="cp1252")


@pytest.mark.parametrize(
    "pasted", [" {} ", '"{}"', "'{}'", "Bot {}", '"bot  {}"', 'Bot "{}"', "“{}”", "{}\r\n", "<{}>"]
)
def test_a_token_is_taken_as_it_was_pasted(monkeypatch, pasted):
    monkeypatch.setenv("DISCORD_TOKEN", pasted.format(TOKEN))
    assert load_settings().discord.token.get_secret_value() == TOKEN


@pytest.mark.parametrize("blank", ["", " ", '""', "Bot "])
def test_a_blank_token_is_none(blank):
    assert Settings(discord={"token": blank}).discord.token is None


def test_printed_settings_hold_no_secret():
    built = Settings(discord={"token": TOKEN}, database={"url": "postgresql://u:secret@h/d"})
    assert "secret" not in f"{built} {built!r}".replace("SecretStr", "").lower()


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("bot.db", "{home}/etc/bot.db"),
        ("../mes données/bot.db", "{home}/mes données/bot.db"),
        ("~/bot.db", "{home}/bot.db"),
        ("/srv/bot.db", "/srv/bot.db"),
        ("sqlite:///bot.db", "{home}/etc/bot.db"),
        ("sqlite:///~/bot.db", "{home}/bot.db"),
        ("sqlite+aiosqlite:////srv/bot.db", "/srv/bot.db"),
        ("postgres://u:p@h/d", "postgresql://u:p@h/d"),
        ("postgresql+asyncpg://u:p@h:5/d?ssl=require", "postgresql://u:p@h:5/d?ssl=require"),
    ],
)
def test_the_database_becomes_an_absolute_path_or_a_postgresql_url(home, url, expected):
    path = write(f'database.url = "{url}"', home / "etc/bot.toml")
    assert load_settings(path).database.url == expected.format(home=home)


def test_a_relative_path_in_the_environment_is_taken_from_the_working_folder(home, monkeypatch):
    monkeypatch.setenv("NTTBOT_DATABASE__URL", "bot.db")
    path = write('database.url = "other.db"', home / "etc/bot.toml")
    assert load_settings(path).database.url == str(home / "work/bot.db")


@pytest.mark.parametrize(
    "url",
    [
        "mysql://u:secret@h/d",
        "postgresql:/u:secret@h/d",
        "postgresql//u:secret@h/d",
        "host=h password=secret",
        "host=h password = secret",
        "u:secret@h/d",
        "sqlite://",
        "sqlite:///:memory:",
        ":memory:",
    ],
)
def test_other_databases_are_refused(url):
    assert "database.url must be a file path, sqlite:///" in refusal(f'database.url = "{url}"')


@pytest.mark.parametrize("path", [r"C:\Users\me\bot.db", r"C:\bots\nttbot.db", r"D:\games\x.db"])
def test_backslashes_in_double_quotes_get_a_hint(path):
    assert "Windows path in single quotes" in refusal(f'[database]\nurl = "{path}"')


@pytest.mark.skipif(os.name == "nt", reason="the path is right on Windows")
def test_a_windows_path_is_not_made_a_file_name_elsewhere():
    assert "is a Windows path" in refusal(r"database.url = 'C:\bots\nttbot.db'")


@pytest.mark.parametrize(
    ("text", "named", "meant"),
    [
        (f'[discord]\ntokn = "{TOKEN}"', "discord.tokn", "token under [discord]"),
        (f'token = "{TOKEN}"', "token", "token under [discord]"),
        (f'DISCORD_TOKEN = "{TOKEN}"', "DISCORD_TOKEN", "token under [discord]"),
        (f'[database]\ntoken = "{TOKEN}"', "database.token", "token under [discord]"),
        ("[limits]\nthreads = 2", "limits.threads", "threads under [solver]"),
        ("[limit]\nlive_matches = 2", "limit.live_matches", "live_matches under [limits]"),
        ("[solver]\nmemory = 99", "solver.memory", "memory_mb under [solver]"),
        ('database = "bot.db"', "database", "url under [database]"),
        ("[logs]", "logs", "level under [log]"),
        (f"[discord]\n{TOKEN} = 1", "An unreadable key", ""),
    ],
)
def test_an_unknown_key_is_named_with_the_nearest_real_one(text, named, meant):
    assert f"config.toml: {named} is not a setting. Did you mean {meant}" in refusal(text)


@pytest.mark.parametrize(
    ("variable", "meant"),
    [
        ("NTTBOT_DISCORD_TOKEN", "NTTBOT_DISCORD__TOKEN"),
        ("NTTBOT_TOKEN", "NTTBOT_DISCORD__TOKEN"),
        ("NTTBOT_DATABASE", "NTTBOT_DATABASE__URL"),
        ("NTTBOT_LIMITS__THREADS", "NTTBOT_SOLVER__THREADS"),
        ("NTTBOT_PORT", "NTTBOT_METRICS__PORT"),
    ],
)
def test_an_unknown_variable_is_named_with_the_nearest_real_one(monkeypatch, variable, meant):
    monkeypatch.setenv(variable, TOKEN)
    assert refusal() == f"The variable {variable} is not a setting. Did you mean {meant}?"


def test_the_variables_of_a_kubernetes_service_are_left_alone(monkeypatch):
    monkeypatch.setenv("NTTBOT_SERVICE_PORT", "80")
    monkeypatch.setenv("NTTBOT_PORT", "tcp://127.0.0.1:80")
    monkeypatch.setenv("NTTBOT_PORT_80_TCP_PROTO", "tcp")
    assert load_settings().metrics.port == 9108


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        (f"token = {TOKEN}", 'key = "text"'),
        (f'token = "{TOKEN}', 'key = "text"'),
        (f"token = “{TOKEN}”", "curly quotes"),
        (f'token\u00a0= "{TOKEN}"', "unusual space"),
        ("[discord]", "given twice"),
    ],
)
@pytest.mark.parametrize("ending", ["", "\n"])
def test_a_toml_error_gives_its_line_without_quoting_it(line, advice, ending):
    message = refusal(f"# mine\n[discord]\n{line}{ending}")
    assert "config.toml, line 3: " in message
    assert advice in message


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("solver.memory_mb = 63", "should be greater than or equal to 64."),
        ("metrics.port = 65536", "should be less than or equal to 65535."),
        (f'solver.threads = "{TOKEN}"', "should be a valid integer."),
        ('metrics.enabled = "maybe"', "should be true or false."),
        ('log.level = "loud"', "should be 'debug', 'info', 'warning' or 'error'."),
        (f'discord.token = "{TOKEN} x"', "has a space"),
        (f'discord.token = ["{TOKEN}"]', "should be a valid string."),
        ('discord.api_url = "http://127.0.0.1/api"', "must start with http"),
        ('discord.gateway_url = "127.0.0.1"', "must be a URL"),
    ],
)
def test_a_bad_value_is_refused_with_its_key_and_file(line, reason):
    assert f"config.toml: {line.split()[0]} {reason}" in refusal(line)


def test_a_bad_value_in_the_environment_names_its_variable(monkeypatch):
    monkeypatch.setenv("NTTBOT_DATABASE__URL", "mysql://u:secret@h/d")
    assert refusal().startswith("NTTBOT_DATABASE__URL: database.url must be")


@pytest.mark.parametrize("text", ["#" * 2**21, "a = " + "[" * 5000, "a = " + "9" * 5000], ids=len)
def test_an_oversized_file_is_refused(text):
    assert " too " in refusal(text)


@pytest.mark.parametrize(
    "password", ["secret/x9", "12/secret", "x@secret", "x@y/secret", "1/?secret=1", "1/?dbname=x"]
)
@pytest.mark.parametrize(
    ("key", "scheme"), [("database.url", "postgresql"), ("discord.proxy", "http")]
)
def test_a_password_that_would_spill_into_the_url_is_refused_unseen(key, scheme, password):
    assert "Percent-encode" in refusal(f'{key} = "{scheme}://gamer:{password}@host/db"')


@pytest.mark.parametrize(
    "password", ["x?secret", "1?secret=1", "1#secret", "[secret]", "secret／x"]
)
def test_psql_takes_more_in_a_password_than_a_proxy_does(password):
    assert "Percent-encode" in refusal(f'discord.proxy = "http://gamer:{password}@host"')
    url = f"postgresql://gamer:{password}@host/db"
    assert Settings(database={"url": url}).database.url == url


@pytest.mark.parametrize(
    "rest",
    [
        "u:a%2Fb%40c@h/d",
        "u:p:!$&'()*+,;=@h:5432/d",
        "u:p@[::1]:5432,other:5433/d?target_session_attrs=read-write",
        "h:5432/d?user=me@server&password=a@b",
        "/d?host=/run/postgresql",
        "%2Frun%2Fpostgresql/d",
        "u:p@h/d?sslmode=require&channel_binding=require",
    ],
)
def test_a_clear_postgresql_url_is_kept_as_it_is(rest):
    write(f'database.url = "postgresql://{rest}"')
    assert load_settings().database.url == f"postgresql://{rest}"


def test_a_bad_database_in_the_file_may_be_overridden(monkeypatch):
    write('database.url = "mysql://h/d"')
    monkeypatch.setenv("NTTBOT_DATABASE__URL", "postgresql://h/d")
    assert load_settings().database.url == "postgresql://h/d"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_dotenv_lies_between_the_file_and_the_environment(monkeypatch, encoding):
    write('discord.token = "old"\nsolver = {threads = 2, memory_mb = 99}\nmetrics.port = 1')
    lines = [
        f'DISCORD_TOKEN="{TOKEN}"',
        "export NTTBOT_SOLVER__THREADS = 3  # cores",
        "NTTBOT_SOLVER__MEMORY_MB=",
        "NTTBOT_METRICS__PORT=2",
        "ANOTHER_PROGRAMS=1",
    ]
    write("\r\n".join(lines), ".env", encoding)
    monkeypatch.setenv("NTTBOT_METRICS__PORT", "3")
    loaded = load_settings()
    assert loaded.discord.token.get_secret_value() == TOKEN
    assert (loaded.solver.memory_mb, loaded.solver.threads, loaded.metrics.port) == (99, 3, 3)
    assert loaded.warnings == ()


def test_either_name_of_the_token_in_the_environment_beats_dotenv(monkeypatch):
    write("NTTBOT_DISCORD__TOKEN=old", ".env")
    monkeypatch.setenv("DISCORD_TOKEN", "new")
    assert load_settings().discord.token.get_secret_value() == "new"


@pytest.mark.parametrize("name", ["NTTBOT_TOKEN", "NTTBOT_SOLVER__THREADS"])
def test_a_mistake_in_dotenv_is_traced_to_it(name):
    write(f"{name}={TOKEN}", ".env")
    assert f"{name} in .env" in refusal()


def test_a_dotenv_that_is_a_virtualenv_or_unreadable_stops_nothing():
    Path(".env").mkdir()
    assert load_settings().warnings == ()
    Path(".env").rmdir()
    write("NAME=é\n", ".env", "cp1252")
    assert "line 1: this is not UTF-8" in load_settings().warnings[0]


def test_database_url_is_used_when_no_other_is_set(monkeypatch):
    write("DATABASE_URL=postgres://u:secret@h/dotenv", ".env")
    assert load_settings().database.url == "postgresql://u:secret@h/dotenv"
    monkeypatch.setenv("DATABASE_URL", "postgres://u:secret@h/d")
    write(EXAMPLE.read_text(encoding="utf-8"))
    loaded = load_settings()
    assert (loaded.database.url, loaded.warnings) == ("postgresql://u:secret@h/d", ())
    write('database.url = "mine.sqlite3"')
    loaded = load_settings()
    assert (Path(loaded.database.url).name, loaded.warnings) == ("mine.sqlite3", ())


def test_database_url_never_hides_a_file_with_data(monkeypatch, sqlite_template):
    file = Path(Settings().database.url)
    file.parent.mkdir(parents=True)
    shutil.copy(sqlite_template, file)
    monkeypatch.setenv("DATABASE_URL", "postgres://u:secret@h/d")
    assert load_settings().database.url == "postgresql://u:secret@h/d"
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript("INSERT INTO blocks VALUES (1, 2)")
    said = refusal()
    assert f'set NTTBOT_DATABASE__URL to "{file}"' in said and f'nttbot copy "{file}"' in said
    for chosen in (str(file), "postgresql://u:secret@h/d"):
        monkeypatch.setenv("NTTBOT_DATABASE__URL", chosen)
        assert load_settings().database.url == chosen


def test_a_database_url_of_another_kind_is_refused_by_name(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "mysql://u:secret@h/d")
    assert re.match(r"DATABASE_URL must be .*\n.* set NTTBOT_DATABASE__URL", refusal())


def test_every_number_has_a_ceiling():
    defaults = Settings().model_dump()
    numbers = [f"{s}.{k}" for s in defaults for k, v in defaults[s].items() if type(v) is int]
    assert "solver.threads" in numbers
    for key in numbers:
        assert f"{key} should be less than or equal to" in refusal(f"{key} = 100000000")


def test_only_files_that_hold_a_secret_are_listed_as_such():
    write(EXAMPLE.read_text(encoding="utf-8"))
    write("NTTBOT_DATABASE__URL=postgresql://u@h/d", ".env")
    assert load_settings().files_with_secrets == ()
    both = write(f'discord.token = "{TOKEN}"'), write("DATABASE_URL=postgres://u:p@h/d", ".env")
    assert load_settings().files_with_secrets == both


values = st.sampled_from(["1", "true", "[]", "{a = 1}", "1.5", "2026-01-01", '""', '"~x/y"'])
lines = st.one_of(
    st.tuples(st.sampled_from([*KEYS, "log", "log.level.x"]), values).map(" = ".join),
    st.sampled_from(["[discord]", "[[log]]", "[database.url]"]),
    st.text(max_size=20),
)


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(lines, max_size=3).map("\n".join).map(str.encode) | st.binary())
def test_any_file_gives_settings_or_a_message_that_names_it(content):
    Path("config.toml").write_bytes(content)
    try:
        assert Path(load_settings().database.url).is_absolute()
    except ConfigError as error:
        assert "config.toml" in str(error)
