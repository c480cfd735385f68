import gzip
import io
import pickle
import zipfile

import h5py
import numpy as np
import pytest
from triptych.core.errors import InputError
from triptych.core.reading import Limits, read

NOISE = np.random.default_rng(0).bytes(3000)


def written(write):
    buffer = io.BytesIO()
    write(buffer)
    return buffer.getvalue()


def zipped(**files):
    def write(buffer):
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)

    return written(write)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"", "is empty"),
        ("a.csv", b"\n \n\n", "is empty"),
        ("a.csv", b"x,y,z\n", "no rows"),
        ("a.csv", b"x,y\n1,2.5\n3.5,4\n", "2 rows"),
        ("a.csv", b"x,y\n" + b"1.5,2\n" * 9, "Nothing varies"),
        ("a.csv", b"x\n1.5\n2.5\n0.5\n", "only one feature"),
        ("a.csv", NOISE, "neither text"),
        ("a.xlsx", NOISE, "neither text"),
        ("a.csv", b"<!DOCTYPE html><html>", "web page"),
        ("a.csv", b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        ("a.json", b'[{"a": 1}, {"a"', "line 1"),
        ("a.json", b'{"a": 1}', "no table"),
        ("a.pkl", pickle.dumps([1]), "pickle"),
        ("a.npy", written(lambda file: np.save(file, np.array([{}, {}]))), "Python objects"),
        ("a.npz", written(lambda file: np.savez(file, x=np.array([{}, {}]))), "Python objects"),
        ("a.npy", written(lambda file: np.save(file, np.ones((9, 9), complex))), "complex"),
        ("a.zip", zipped(**{"notes.pdf": "x"}), "no data files"),
        ("a.fcs", b"FCS3.0    " + NOISE, "FCS"),
        ("a.h5ad", b"\x89HDF\r\n\x1a\n" + NOISE, "HDF5"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_by_name_and_cause(name, content, cause, save, opened, tmp_path):
    with pytest.raises(InputError, match=cause) as refusal:
        opened(save(content, name))
    assert name in str(refusal.value)
    assert str(tmp_path) not in str(refusal.value)


@pytest.mark.parametrize("form", ["parquet", "ipc", "excel", "json", "npy", "gzip", "zip"])
@pytest.mark.parametrize("kept", [0.02, 0.5, 0.98])
def test_a_file_that_was_cut_short_is_refused(form, kept, plants, save, opened):
    others = {
        "npy": lambda file: np.save(file, plants[:, 1:4].to_numpy()),
        "gzip": lambda file: file.write(gzip.compress(plants.write_csv().encode())),
        "zip": lambda file: file.write(zipped(**{"a.csv": plants.write_csv()})),
    }
    content = written(others.get(form) or getattr(plants, f"write_{form}"))
    with pytest.raises(InputError, match="cut short"):
        opened(save(content[: int(kept * len(content))], "part"))


def test_a_file_that_is_not_there_is_named(tmp_path):
    with pytest.raises(InputError, match=r"no file called gone\.csv"):
        read([tmp_path / "gone.csv"])


def test_an_archive_cannot_write_outside_its_folder(plants, save, tmp_path):
    assert read([save(zipped(**{f"{tmp_path}/out.csv": plants.write_csv()}), "a.zip")]).rows == 40
    assert not (tmp_path / "out.csv").exists()


def test_hdf5_that_points_to_other_files_is_refused(tmp_path):
    with h5py.File(tmp_path / "a.h5", "w") as file:
        file["X"] = h5py.ExternalLink("other.h5", "X")
    with pytest.raises(InputError, match="in other files"):
        read([tmp_path / "a.h5"])


@pytest.mark.parametrize(
    "limit", ["FILE_BYTES", "UNPACKED_BYTES", "ROWS", "COLUMNS", "MEMORY_BYTES"]
)
def test_each_limit_refuses_and_names_its_setting(limit, plants, save, monkeypatch):
    monkeypatch.setenv(f"TRIPTYCH_MAX_{limit}", "4")
    with pytest.raises(InputError, match=f"TRIPTYCH_MAX_{limit}"):
        read([save(gzip.compress(plants.write_csv().encode()), "a.csv.gz")])


def test_an_array_is_refused_by_the_size_it_claims_before_it_is_loaded(save):
    header = {"descr": "<f4", "fortran_order": False, "shape": (10**9, 50)}
    with pytest.raises(InputError, match="more rows than the limit of 5,000,000"):
        read([save(written(lambda f: np.lib.format.write_array_header_1_0(f, header)), "a.npy")])


def test_a_limit_may_be_written_with_an_exponent(monkeypatch):
    monkeypatch.setenv("TRIPTYCH_MAX_FILE_BYTES", "5e9")
    assert Limits.from_environment().file_bytes == 5 * 10**9
