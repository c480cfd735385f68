import io
import json
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from triptych.core.errors import InputError
from triptych.core.storage.archive import workspace_for, write_archive
from triptych.core.storage.cache import Results
from triptych.core.storage.recipe import Recipe
from triptych.core.storage.store import Store
from triptych.core.storage.workspace import Label, Workspace


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "home")


@pytest.fixture
def workspace(store, groups_csv):
    made = Workspace(Recipe(upload=store.uploads.store_paths([groups_csv])))
    made.set_label("mine", Label(["a"], store.arrays.store(np.arange(120) % 2 - 1), "Named."))
    store.workspaces.save(made)
    return made


def opened(store, content):
    upload = store.uploads.store([("copy.triptych", io.BytesIO(content))])
    return workspace_for(store, Recipe(upload=upload))


def test_the_cache_stays_within_its_bytes_and_keeps_the_newest(tmp_path):
    results = Results(tmp_path, limit=5_000_000)
    for key in range(60):
        results.put(str(key), np.zeros(500_000, np.uint8))
    assert sum(path.stat().st_size for path in tmp_path.rglob("*.val")) <= 5_500_000
    assert (results.get("0"), len(results.get("59"))) == (None, 500_000)


def test_work_claimed_by_a_process_that_died_is_taken_over(tmp_path):
    script = (
        "import os, sys; from triptych.core.storage.cache import Results;"
        "Results(sys.argv[1], 10**6)('key', lambda: os._exit(0))"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True)
    assert Results(tmp_path, 10**6)("key", lambda: 7) == 7


def test_eviction_never_touches_what_users_made(monkeypatch, store, workspace):
    monkeypatch.setenv("TRIPTYCH_CACHE_GB", "0.000001")
    tight = Store(store.home)
    for recipe in (workspace.recipe, Recipe(example="digits")):
        tight.datasets.make(recipe)
    assert not tight.datasets.has(workspace.recipe)
    again = tight.workspaces.load(workspace.id)
    assert tight.labelled(tight.datasets.get(again.recipe), again).column("mine").count() == 60


@settings(
    derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(st.text(max_size=300) | st.sampled_from(["..", "../up.csv", "/top.csv", "C:\\x.csv"]))
def test_a_file_of_any_name_stays_inside_its_upload(store, name):
    upload = store.uploads.store([(name, io.BytesIO(b"1")), (name, io.BytesIO(b"2"))])
    paths = store.uploads.paths(upload)
    assert [path.read_bytes() for path in paths] == [b"1", b"2"]
    assert {path.resolve().parents[1] for path in paths} == {store.home / "uploads" / upload}


def test_a_file_past_the_limit_is_refused_and_nothing_of_it_is_kept(monkeypatch, store):
    monkeypatch.setenv("TRIPTYCH_MAX_FILE_BYTES", "10")
    with pytest.raises(InputError, match=r"big\.csv"):
        store.uploads.store([("small.csv", io.BytesIO(b"1")), ("big.csv", io.BytesIO(bytes(11)))])
    assert list((store.home / "uploads").iterdir()) == []


def test_deleting_a_workspace_spares_what_another_uses(store, workspace):
    store.workspaces.save(twin := Workspace(workspace.recipe))
    store.datasets.make(workspace.recipe)
    store.delete(workspace)
    assert store.uploads.paths(twin.recipe.upload)
    store.delete(twin)
    assert not store.datasets.has(twin.recipe)
    assert [list((store.home / name).iterdir()) for name in ("uploads", "arrays")] == [[], []]


def test_an_archive_opens_on_another_machine_and_does_not_give_away_the_link(
    store, workspace, tmp_path
):
    write_archive(store, workspace, file := io.BytesIO())
    assert workspace.id not in zipfile.ZipFile(file).read("workspace.json").decode()
    other = Store(tmp_path / "other")
    copy = opened(other, file.getvalue())
    assert copy.as_json() == workspace.as_json()
    assert other.labelled(other.datasets.get(copy.recipe), copy).column("mine").count() == 60


@pytest.mark.parametrize(("change", "cause"), [({"format": 2}, "newer"), ({}, "damaged")])
def test_an_archive_that_cannot_be_read_says_why(store, workspace, change, cause):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("workspace.json", json.dumps(workspace.as_json() | change))
    with pytest.raises(InputError, match=cause):
        opened(store, file.getvalue())
