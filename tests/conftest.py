"""One made-up family on a real PostgreSQL and broker, in a scratch home."""

import inspect
import os
import shutil
import tempfile
from pathlib import Path
from unittest import mock

import django
import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

PASSWORD = "a long walk in the woods"
SLOW = Path(__file__).with_name("slow.txt")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    if config.getoption("numprocesses") and not hasattr(config, "workerinput"):
        return  # It only hands out tests. Its workers would inherit its home.
    home = tempfile.mkdtemp(prefix="hearthcat-test-")
    config.add_cleanup(lambda: shutil.rmtree(home, ignore_errors=True))
    os.environ.update(HEARTHCAT_HOME=home, DJANGO_SETTINGS_MODULE="household.site.settings")
    # Playwright runs an event loop in the thread from which tests also read the database.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    os.environ["HEARTHCAT_MODEL_THREADS"] = "1"  # Two crawl when the cores are busy with tests.
    os.environ.update(HEARTHCAT_MODEL_TRIAL="off", HEARTHCAT_GPU="off")  # Either would download gigabytes.
    for variable in ("DATABASE_URL", "REDIS_URL"):  # Never a family's real ones.
        os.environ.pop(variable, None)
    django.setup()
    django.conf.settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the browser and tests/slow.txt")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    slow = tuple(f"tests/{line}" for line in SLOW.read_text().splitlines() if line and line[0] != "#")
    # The slowest go first, so that no process is left working alone at the end.
    items.sort(
        key=lambda item: next((at for at, each in enumerate(slow) if item.nodeid.startswith(each)), len(slow))
    )
    if config.getoption("quick"):
        left_out = {item for item in items if "browser" in item.fixturenames or item.nodeid.startswith(slow)}
        config.hook.pytest_deselected(items=list(left_out))
        items[:] = [item for item in items if item not in left_out]


def pytest_generate_tests(metafunc):
    """A page is tried at both widths only by a test that looks at its layout."""
    code = inspect.unwrap(metafunc.function).__code__
    if "width" in metafunc.fixturenames and {"assert_accessible", "width"} & {
        *code.co_names,
        *code.co_varnames,
    }:
        marks = metafunc.definition.iter_markers("parametrize")
        if not any("width" in mark.args[0] for mark in marks):
            metafunc.parametrize("width", ["phone", "desktop"])


@pytest.fixture(scope="session")
def stores():
    from household.appliance.services import stores

    with stores.running() as running:
        yield running


@pytest.fixture(scope="session")
def django_db_setup(stores, django_db_blocker):
    """The scratch home's own database is the test database, so commands and workers share it."""
    from django.core.management import call_command
    from django.db import connection

    with django_db_blocker.unblock():
        call_command("migrate", verbosity=0)
        # Emptying the tables after each test is otherwise most of the suite's time.
        with connection.cursor() as cursor:
            cursor.execute("ALTER SYSTEM SET fsync = off")
            cursor.execute("SELECT pg_reload_conf()")
    with (
        mock.patch("django.core.management.commands.flush.emit_post_migrate_signal"),
        mock.patch.object(type(connection.ops), "sql_flush", _deleting_every_row),
    ):
        yield
    connection.close()
    connection.close_pool()


def _deleting_every_row(operations, style, tables, **_):
    """Servers and workers must see a test's rows, so they cannot be rolled back. TRUNCATE is far slower."""
    deletions = (f"DELETE FROM {operations.quote_name(table)}" for table in tables)
    return ["; ".join(["SET LOCAL session_replication_role = replica", *deletions])]


@pytest.fixture
def client(client):
    client.defaults["HTTP_HOST"] = "localhost"
    return client


@pytest.fixture
def child(transactional_db):
    """Mia, five, with no quiet hours so that tests pass at any hour."""
    return _add_child("Mia", 5)


@pytest.fixture
def brother(transactional_db):
    return _add_child("Leo", 9)


@pytest.fixture
def parent(transactional_db):
    from household.family import parents

    return parents.add("sam", PASSWORD)


@pytest.fixture
def model(transactional_db):
    """A fake remote model that the household is set to use."""
    from tests.support.fake_model import FakeModel

    with FakeModel() as fake:
        _configure(f"model.url={fake.url}", "model.name=fake")
        yield fake


@pytest.fixture
def jev(transactional_db):
    """A fake Jev that the household is set to use in place of the built-in guard."""
    from tests.support.fake_jev import FakeJev

    with FakeJev() as fake:
        _configure("guard.backend=jev", f"guard.url={fake.url}", f"guard.key={fake.key}")
        yield fake


def _add_child(name, age):
    from household.family import allowances, children

    child = children.add(name, age)
    allowances.set_quiet(child, [])
    return child


def _configure(*pairs):
    from household.family import configuring

    configuring.apply(pairs)


@pytest.fixture
def new_home(tmp_path, monkeypatch):
    """An empty home in place of the one that the other tests share."""
    monkeypatch.setenv("HEARTHCAT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def move_to_new_home(tmp_path, monkeypatch):
    def move():
        monkeypatch.setenv("HEARTHCAT_HOME", str(tmp_path / "new home"))
        return tmp_path / "new home"

    return move
