import io
import json
import os
import shutil
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from triptych.core.errors import InputError
from triptych.core.storage.archive import workspace_for, write_archive
from triptych.core.storage.backends import on_disk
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
    results = Results(on_disk(tmp_path, 5_000_000))
    for key in range(60):
        results.put(str(key), np.zeros(500_000, np.uint8))
    assert sum(path.stat().st_size for path in tmp_path.rglob("*.val")) <= 5_500_000
    assert (results.get("0"), len(results.get("59"))) == (None, 500_000)


def test_work_claimed_by_a_process_that_died_is_taken_over(tmp_path):
    script = (
        "import os, pathlib, sys; from triptych.core.storage.store import Store;"
        "Store(pathlib.Path(sys.argv[1])).results('key', lambda: os._exit(0))"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True)
    assert Store(tmp_path).results("key", lambda: 7) == 7


@pytest.mark.parametrize("damage", [lambda content: content[:-9], lambda content: content[::-1]])
def test_a_damaged_entry_is_made_again(store, damage):
    store.results.put("key", np.zeros(100_000))
    (entry,) = store.home.rglob("*.val")
    entry.write_bytes(damage(entry.read_bytes()))
    assert store.results("key", lambda: 7) == 7


def test_a_changed_number_in_an_entry_is_never_served(store):
    store.results.put("key", np.zeros(100_000))
    with next(store.home.rglob("*.val")).open("r+b") as entry:
        entry.seek(50_000)
        entry.write(b"1")
    assert store.results.get("key") is None


def test_a_damaged_index_or_dataset_is_made_again(store, workspace, tmp_path):
    store.datasets.make(workspace.recipe)
    shutil.copytree(store.home, copy := tmp_path / "copy", ignore=shutil.ignore_patterns("*.db-*"))
    for path in (copy / "cache").glob("*/*.*"):
        path.write_bytes(b"not what was written" * 100)
    again = Store(copy)
    assert again.results("key", lambda: 7) == 7
    assert again.datasets.get(workspace.recipe).matrix.rows == 120


def test_at_the_quota_new_uploads_are_refused_and_old_ones_stay(monkeypatch, tmp_path):
    monkeypatch.setenv("TRIPTYCH_QUOTA_GB", "1e-6")
    uploads = Store(tmp_path).uploads
    first = uploads.store([("a.csv", io.BytesIO(bytes(600)))])
    with pytest.raises(InputError, match="quota"):
        uploads.store([("b.csv", io.BytesIO(bytes(600)))])
    assert uploads.store([("a.csv", io.BytesIO(bytes(600)))]) == first
    assert [path.name for path in (tmp_path / "uploads").iterdir()] == [first]


def test_tidying_takes_only_what_was_abandoned_long_ago(store, workspace):
    old, new = (store.uploads.store([(name, io.BytesIO(b"1"))]) for name in "ab")
    (draft := store.home / "workspaces" / ".1.draft").touch()
    folder = store.home / "uploads"
    for path in (draft, folder / old, folder / workspace.recipe.upload):
        os.utime(path, (0, 0))
    store.tidy()
    assert {path.name for path in folder.iterdir()} == {new, workspace.recipe.upload}
    assert not draft.exists()


@pytest.mark.parametrize("dying", ["Path.replace", "Path.rename"])  # a save, and an upload
def test_a_process_killed_while_it_writes_leaves_the_old_state_whole(store, workspace, dying):
    script = f"""if True:
        import io, os, sys
        from pathlib import Path
        from triptych.core.storage.store import Store
        store, {dying} = Store(Path(sys.argv[1])), lambda *_: os._exit(9)
        with store.workspaces.editing(sys.argv[2]) as workspace:
            workspace.labels = {{}}
            store.uploads.store([("new.csv", io.BytesIO(b"1"))])
    """
    done = subprocess.run([sys.executable, "-c", script, store.home, workspace.id])
    assert done.returncode == 9
    assert store.workspaces.load(workspace.id) == workspace
    assert store.uploads.paths(workspace.recipe.upload)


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
