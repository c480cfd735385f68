import numpy as np
import polars as pl

RNG = np.random.default_rng(0)


def by_samples(corner, rows, columns):
    values = pl.DataFrame(RNG.normal(size=(len(rows), len(columns))), columns, orient="row")
    return values.insert_column(0, pl.Series(corner, rows))


def test_a_table_saved_on_its_side_is_offered_a_transpose_and_comes_back(
    plants, save, opened, holds_plants
):
    path = save(
        plants.cast(pl.String).transpose(include_header=True, column_names="plant").write_csv()
    )
    assert opened(path).may_be_transposed
    holds_plants(opened(path, transpose=True))


def test_genes_in_rows_are_turned_without_asking(save, opened):
    genes = by_samples("gene_id", [f"g{n}" for n in range(50)], list("abcdefgh"))
    dataset = opened(save(genes.write_csv()))
    assert (dataset.table_rows, dataset.transposed, dataset.features[0]) == (8, True, "g0")
    assert opened(save(genes.write_csv()), transpose=False).table_rows == 50


def test_genes_in_columns_stay_there(save, opened):
    cells = by_samples("cell", [f"c{n}" for n in range(30)], [f"gene{n}" for n in range(90)])
    assert not opened(save(cells.drop("cell").write_csv())).transposed


def test_results_for_each_gene_stay_as_they_are(save, opened):
    columns = ["baseMean", "log2FoldChange", "lfcSE", "stat", "pvalue", "padj"]
    genes = by_samples("gene", [f"g{n}" for n in range(50)], columns)
    assert not opened(save(genes.write_csv())).transposed


def test_annotations_above_samples_in_columns_become_labels(save, opened):
    header, body = (
        by_samples("", list("abcdefgh"), [f"n{n}" for n in range(24)]).write_csv().split("\n", 1)
    )
    dataset = opened(save(f"{header}\nGrade{',1,2,3' * 8}\nSite{',Oslo,Rome' * 12}\n{body}"))
    assert (len(dataset.features), set(dataset.labels)) == (8, {"Grade", "Site"})


def test_an_ordinary_table_is_not_offered_a_transpose(plants, save, opened):
    assert not opened(save(plants.write_csv())).may_be_transposed
