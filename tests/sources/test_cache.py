import random
import shutil

from loopfinder.sources import cache
from loopfinder.sources.cache import Cache


def kept(**values):
    with Cache("test") as store:
        for key, value in values.items():
            store.put(key, value)
    return store.path


def read(key):
    with Cache("test") as store:
        return store.get(key)


def test_what_one_run_keeps_the_next_reads():
    kept(a=b"one", b=b"")
    assert (read("a"), read("b"), read("c")) == (b"one", b"", None)


def test_another_version_of_the_program_reads_none_of_it(monkeypatch):
    kept(a=b"one")
    monkeypatch.setattr(cache, "program", lambda: b"another")
    assert read("a") is None


def test_the_oldest_make_room(monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 50_000)
    noise = random.Random(1).randbytes(5_000)
    for number in range(60):
        path = kept(**{str(number): noise})
    assert (read("0"), read("59")) == (None, noise)
    assert path.stat().st_size < 2 * cache.MOST_BYTES


def test_a_damaged_file_is_begun_again():
    kept(a=b"one").write_bytes(b"not a database" * 100)
    assert read("a") is None
    kept(b=b"two")
    assert read("b") == b"two"


def test_it_may_be_deleted_while_in_use():
    with Cache("test") as store:
        shutil.rmtree(kept(a=b"one").parent)
        store.put("b", b"two")
    assert (read("a"), read("b")) == (None, b"two")


def test_a_home_that_cannot_be_written_only_forgets(home):
    (home / "cache").write_text("a file in the folder's place")
    kept(a=b"one")
    assert read("a") is None
