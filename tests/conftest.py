"""Keeps every test off the network and away from the user's own data."""

import gc
from pathlib import Path

import pytest


def pytest_collection_finish():
    """Collect garbage as seldom as the command does, and never go through the imported modules."""
    gc.freeze()
    gc.set_threshold(200_000, 2, 5)


@pytest.fixture(autouse=True)
def home(tmp_path_factory: pytest.TempPathFactory, monkeypatch: pytest.MonkeyPatch) -> Path:
    """An empty LOOPFINDER_HOME for each test."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("LOOPFINDER_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True, scope="session")
def _isolated(tmp_path_factory: pytest.TempPathFactory):
    """Set for the whole run, so that fixtures of a wider scope than one test are isolated too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LOOPFINDER_OFFLINE", "1")
        patch.setenv("LOOPFINDER_HOME", str(tmp_path_factory.mktemp("home")))
        for name in ("CARDS", "CATALOG", "DEBUG"):
            patch.delenv(f"LOOPFINDER_{name}", raising=False)
        yield


@pytest.fixture
def tune(monkeypatch: pytest.MonkeyPatch):
    """Changes some of the finder's numbers for one test."""
    from loopfinder.analysis.tuning import TUNING

    def change(**numbers):
        for name, number in numbers.items():
            assert hasattr(TUNING, name)
            monkeypatch.setitem(vars(TUNING), name, number)

    return change


@pytest.fixture(scope="session")
def shared() -> Path:
    """Real cards and decks, which belong to others and so lie beside the repository."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("no shared data beside the repository")
    return folder


@pytest.fixture(scope="session")
def full_pool(shared: Path, _isolated: None):
    """Every card, indexed once for the whole run."""
    from loopfinder.sources import open_pool

    return open_pool(shared / "data/oracle-cards.jsonl.gz")
