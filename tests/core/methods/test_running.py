import json
import os
import pickle
import subprocess
import sys

import numpy as np
import pytest
from scipy import sparse
from scipy.linalg import orthogonal_procrustes
from sklearn.manifold import trustworthiness
from triptych.core.memo import MemoryMemo
from triptych.core.methods import METHODS
from triptych.core.methods.fast import run, umap

both_layouts = pytest.mark.parametrize("name", ["tsne", "umap"])


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.Popen(
        command, env=os.environ | environment, stdout=subprocess.PIPE, text=True
    )


@pytest.mark.parametrize("name", ["pca", "tsne", "umap"])
@pytest.mark.parametrize(
    ("features", "store"), [(20, np.asarray), (300, np.float32), (200, sparse.csr_array)]
)
def test_one_thread_or_many_give_the_same_bits(
    map_of, blobs, threads, monkeypatch, name, features, store
):
    monkeypatch.setattr(umap, "LARGE", (20_000, 30))
    values = store(blobs(20_000 if features == 20 else 7000, features)[0].clip(0))
    maps = []
    for count in 1, 3:
        threads(count)
        maps.append(map_of(name, values, **({} if name == "pca" else {"steps": 30})))
    np.testing.assert_array_equal(*maps)


@both_layouts
def test_a_map_does_not_depend_on_what_ran_before(map_of, blobs, name):
    class PicklingMemo(MemoryMemo):
        def put(self, key, value):
            super().put(key, pickle.loads(pickle.dumps(value)))

    values, used = blobs(4000)[0], PicklingMemo()
    map_of("pca", values, used, dims=5)
    map_of("tsne", values, used, perplexity=50, steps=10)
    map_of("umap", values, used, n_neighbors=40, steps=10)
    map_of(name, values, used, seed=1, steps=10)
    np.testing.assert_array_equal(
        map_of(name, values, used, steps=50), map_of(name, values, steps=50)
    )


@both_layouts
@pytest.mark.parametrize(
    "chosen", [{"seed": 1}, {"init": "random"}, {"steps": 100}, {"learning_rate": 2}]
)
def test_each_setting_changes_the_map(map_of, blobs, name, chosen):
    values = blobs(200)[0]
    assert not np.allclose(map_of(name, values, **chosen), map_of(name, values), atol=0.01)


@both_layouts
@pytest.mark.parametrize("end", ["low", "high"])
def test_settings_at_their_limits_give_a_finite_map(map_of, blobs, name, end):
    limits = {each.name: getattr(each, end) for each in METHODS[name].settings}
    assert np.isfinite(map_of(name, blobs(200)[0], **limits | {"steps": 100})).all()


@both_layouts
def test_a_random_start_also_ends_in_a_faithful_map(map_of, digits, name):
    assert trustworthiness(digits[0], map_of(name, digits[0], init="random")) > 0.98


@pytest.mark.parametrize(("name", "dims"), [("tsne", 3), ("umap", 3), ("umap", 10), ("umap", 70)])
def test_more_dimensions_are_all_used(map_of, digits, name, dims):
    points = map_of(name, digits[0], dims=dims)
    assert np.linalg.matrix_rank(points) == dims
    assert trustworthiness(digits[0], points) > 0.99


@both_layouts
def test_every_frame_faces_the_way_of_pca_and_is_never_changed(
    snapshots, map_of, digits, name, monkeypatch
):
    monkeypatch.setattr(run, "REPORT_SECONDS", 0)
    values = digits[0]
    seen = [(each, np.copy(each.points)) for each in snapshots(name, values)]
    progress = [each.progress for each, _ in seen]
    assert progress == sorted(progress)
    assert progress[-1] == 1
    assert seen[0][0].points is not None
    frames = [(each.points, copy) for each, copy in seen if each.points is not None]
    assert len(frames) > 3
    for points, copy in frames:
        assert points.dtype == np.float32
        np.testing.assert_array_equal(points, copy)
        turn, _ = orthogonal_procrustes(points, map_of("pca", values))
        np.testing.assert_allclose(turn, np.eye(2), atol=1e-3)


def test_tsne_reports_a_falling_divergence(snapshots, digits):
    *_, last = snapshots("tsne", digits[0], steps=410)
    steps, losses = zip(*last.losses, strict=True)
    assert steps[-1] == 410
    assert losses[-1] < losses[len(losses) // 2] < losses[0]


@both_layouts
def test_values_may_be_read_only_and_in_any_layout(map_of, blobs, name):
    values = blobs(200)[0]
    columns = np.asfortranarray(values)
    columns.flags.writeable = False
    np.testing.assert_array_equal(map_of(name, columns), map_of(name, values))


def test_settings_can_be_read_without_loading_numba_or_scikit_learn():
    code = "import sys, triptych.core.methods; print({'numba', 'sklearn', 'umap'} & {*sys.modules})"
    assert python(code).communicate()[0].strip() == "set()"


def test_two_processes_compile_at_once_for_a_processor_without_vector_extensions(tmp_path):
    code = "from triptych.app import main; main()"
    arguments = "embed --example iris --no-scores --json"
    code = f"import sys; sys.argv[1:] = {arguments.split()}; {code}"
    plain = {"NUMBA_CACHE_DIR": str(tmp_path), "NUMBA_CPU_NAME": "generic"}
    processes = [python(code, **plain) for _ in range(2)]
    assert [len(json.loads(process.communicate()[0])["runs"]) for process in processes] == [3, 3]
    assert list(tmp_path.rglob("*.nbc"))
