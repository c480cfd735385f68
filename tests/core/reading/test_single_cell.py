import gzip
import io
import shutil

import h5py
import numpy as np
import pytest
from scipy import sparse
from scipy.io import mmwrite
from triptych.core.errors import InputError

RNG = np.random.default_rng(0)
COUNTS = sparse.csr_array(RNG.poisson(RNG.gamma(0.5, 1, 240) + 0.2, (60, 240)))
GENES = ["MT-CO1", *(f"G{number}" for number in range(239))]
BARCODES = ["".join(RNG.choice(list("ACGT"), 16)) + "-1" for _ in range(60)]


def holds_the_counts(dataset):
    np.testing.assert_array_equal(sparse.csr_array(dataset.originals()).toarray(), COUNTS.toarray())
    assert (dataset.scale, dataset.features) == ("counts", tuple(GENES))
    assert dataset.column(dataset.ids[0]).to_list() == BARCODES


@pytest.fixture
def triple(save):
    def write(folder, version=3):
        matrix = io.BytesIO()
        mmwrite(matrix, COUNTS.T)
        assay = "\tGene Expression" * (version == 3)
        genes = "".join(f"ENSG{n:011}\t{gene}{assay}\n" for n, gene in enumerate(GENES))
        files = {
            "matrix.mtx": matrix.getvalue(),
            "features.tsv" if version == 3 else "genes.tsv": genes.encode(),
            "barcodes.tsv": "\n".join(BARCODES).encode(),
        }
        if version == 3:
            files = {f"{name}.gz": gzip.compress(data) for name, data in files.items()}
        return [save(data, folder + name) for name, data in files.items()]

    return write


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize("given", ["files", "folder", "zip", "gztar"])
def test_cell_rangers_three_files_open_however_they_are_given(
    version, given, triple, tmp_path, opened
):
    paths = triple("outs/run/", version)
    if given == "folder":
        paths = [paths[0].parent]
    elif given != "files":
        paths = [shutil.make_archive(tmp_path / "packed", given, tmp_path / "outs")]
    dataset = opened(*paths)
    holds_the_counts(dataset)
    assert sparse.issparse(dataset.originals())


def test_two_runs_stack(triple, opened):
    dataset = opened(*triple("GSM_ctrl_"), *triple("GSM_stim_"))
    assert dataset.column("source").unique().sort().to_list() == ["ctrl", "stim"]


def test_a_missing_file_of_the_three_is_named(triple, opened):
    with pytest.raises(InputError, match=r"together with its barcodes\.tsv"):
        opened(*triple("")[:2])


def test_transposing_cell_ranger_output_changes_nothing_as_its_columns_are_cells(triple, opened):
    holds_the_counts(opened(*triple(""), transpose=True))
    assert opened(*triple(""), transpose=False).table_rows == len(GENES)


@pytest.mark.parametrize(("group", "names"), [("matrix", "features/name"), ("hg19", "gene_names")])
def test_cell_rangers_hdf5_opens(group, names, tmp_path, opened):
    parts = {"data": COUNTS.data, "indices": COUNTS.indices, "indptr": COUNTS.indptr}
    parts |= {"shape": [240, 60], names: np.array(GENES, "S"), "barcodes": np.array(BARCODES, "S")}
    with h5py.File(tmp_path / "cells.h5", "w") as file:
        for name, part in parts.items():
            file[f"{group}/{name}"] = part
    holds_the_counts(opened(tmp_path / "cells.h5"))


def test_a_text_table_of_genes_by_cells_is_turned(save, opened):
    rows = (
        ",".join([gene, *map(str, row)])
        for gene, row in zip(GENES, COUNTS.T.toarray(), strict=True)
    )
    holds_the_counts(opened(save("\n".join([",".join(["", *BARCODES]), *rows]))))


@pytest.fixture
def h5ad(tmp_path):
    import anndata

    data = anndata.AnnData(
        np.log1p(COUNTS.toarray() / 3), layers={"counts": sparse.csc_matrix(COUNTS)}
    )
    data.obs_names, data.var_names = BARCODES, GENES
    data.obs["age"] = np.linspace(20, 70, 60)
    data.obs["cell_type"] = ["B", "T", None] * 20
    data.obsm["X_umap"], data.obsm["X_pca"] = RNG.normal(size=(60, 2)), RNG.normal(size=(60, 9))
    data.write_h5ad(tmp_path / "cells.h5ad")
    return tmp_path / "cells.h5ad"


def test_an_h5ad_that_is_normalised_is_not_normalised_again(h5ad, opened):
    dataset = opened(h5ad)
    assert (dataset.scale, dataset.labels) == ("expression", ("cell_type", "age"))
    assert dataset.column("cell_type")[:3].to_list() == ["B", "T", None]
    assert dataset.stored_maps["X_umap"].shape == (60, 2)


def test_an_h5ad_offers_its_layers_and_representations(h5ad, opened):
    assert opened(h5ad).layers == ("X", "counts", "X_pca", "X_umap")
    holds_the_counts(opened(h5ad, layer="counts"))
    assert opened(h5ad, layer="X_pca").scale == "none"
