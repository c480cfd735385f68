import bz2
import gzip
import lzma
import re
from compression import zstd

import numpy as np
import polars as pl
import pytest
from triptych.core.errors import InputError
from triptych.core.reading import ReadOptions, read
from triptych.core.reading.formats import delimited, parsing, pieces


def below_header(text, line):
    return text.replace("\n", f"\n{line}\n", 1)


def each_row(text, change):
    header, *rows = text.splitlines()
    return "\n".join([header, *(change(number, row) for number, row in enumerate(rows))]) + "\n"


def european(text):
    return text.replace(",", ";").replace(".", ",")


STYLES = {
    "semicolons and decimal commas": european,
    "tabs and decimal commas": lambda text: european(text).replace(";", "\t"),
    "spaces and decimal commas": lambda text: european(text).replace(";", " "),
    "points for thousands": lambda text: re.sub(r";(\d)(\d{3},)", r";\1.\2", european(text)),
    "commas for thousands": lambda text: re.sub(r",(\d)(\d{3}\.\d+)", r',"$\1,\2"', text),
    "pipes": lambda text: text.replace(",", "|"),
    "aligned columns": lambda text: "  " + text.replace(",", "  \t ").replace("\n", " \n  "),
    "a space after each comma": lambda text: text.replace(",", ", "),
    "quotes around everything": lambda text: re.sub(r"([^,\n]+)", r'"\1"', text),
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "doubled line ends": lambda text: text.replace("\n", "\r\r\n"),
    "no last line end": str.rstrip,
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "Excel's separator line": lambda text: "sep=;\n" + european(text),
    "titles": lambda text: "Survey of plants, spring\nRows,40\n\n" + text,
    "padded titles": lambda text: "Survey,,,,\nYear,2024,,,\n,,,,\n" + text,
    "comments": lambda text: "# made by a tool, v2\n" + below_header(text, "# a remark"),
    "group titles above the names": lambda text: ",Size,,Pose,\n" + text,
    "units": lambda text: below_header(text, ",cm,g,deg,"),
    "a Markdown table": lambda text: below_header(text, "---,---,---,---,---").replace(",", " | "),
    "a total": lambda text: text + "Total,6800,100000,3.5,\n",
    "footnotes": lambda text: text + "\nSource: the garden\n* estimated\n",
    "empty rows and columns": lambda text: text.replace("\n", ",,\n") + ",,,,,,\n" * 5,
    "a separator after each row": lambda text: each_row(text, lambda _, row: row + ","),
    "the header again": lambda text: text.replace("p20", text.split("\n")[0] + "\np20"),
    "no header": lambda text: text.split("\n", 1)[1],
    "pandas' index": lambda text: "," + each_row(text, lambda n, row: f"{n},{row}"),
    "pandas' index after filtering": lambda text: "," + each_row(text, lambda n, r: f"{n * n},{r}"),
    "R's row names": lambda text: each_row(text, lambda n, row: f'"{n + 1}",{row}'),
    "repeated and blank names": lambda text: text.replace("height,mass,tilt", "size,size,"),
    "a stray quote": lambda text: text.replace("p03", '"p03').replace(",", "\t"),
}


@pytest.fixture(params=["whole", "in pieces", "as if wide"])
def any_size(request, monkeypatch):
    """Small files can take the path of large ones."""
    if request.param == "as if wide":
        monkeypatch.setattr(parsing, "WIDE", 1)
    if request.param != "whole":
        monkeypatch.setattr(delimited, "WHOLE_BYTES", 0)
        monkeypatch.setattr(delimited, "START_CHARACTERS", 200)
        monkeypatch.setattr(pieces, "PIECE_CHARACTERS", 100)
        monkeypatch.setattr(pieces, "PIECE_CHARACTERS_A_COLUMN", 1)
        monkeypatch.setattr(pieces, "TAIL_CHARACTERS", 100)


@pytest.mark.usefixtures("any_size")
@pytest.mark.parametrize("style", STYLES)
def test_a_table_reads_the_same_however_it_is_written(style, plants, save, opened):
    dataset = opened(save(STYLES[style](plants.write_csv())))
    expected = plants.select("height", "mass", "tilt").to_numpy()
    np.testing.assert_allclose(dataset.originals(), expected, rtol=1e-7)
    assert dataset.column(dataset.labels[0]).to_list() == plants["kind"].to_list()


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["$1,200", "$35", "-$4.50", "($7)"], [1200, 35, -4.5, -7]),
        (["45%", "4.5 %", "−3%", "0%"], [45, 4.5, -3, 0]),
        (["1 200,5 €", "3,25 €", "1.000.000 €", "7 €"], [1200.5, 3.25, 1e6, 7]),
        (["1'200", "1,5E-03", "<0,01", "2"], [1200, 0.0015, 0.01, 2]),
        (["1,234", "0,5", "2,125", "3"], [1.234, 0.5, 2.125, 3]),
        (["３９．１", "４０", "1.5", "2"], [39.1, 40, 1.5, 2]),
        (["NA", "?", "#DIV/0!", "2"], [np.nan, np.nan, np.nan, 2]),
    ],
)
def test_numbers_mean_what_their_author_meant(cells, numbers, save):
    table = read([save("name\tvalue\n" + "".join(f"r{i}\t{c}\n" for i, c in enumerate(cells)))])
    np.testing.assert_array_equal(table.numbers[:, 0], numbers)


def test_a_number_that_reads_two_ways_is_pointed_out_and_can_be_settled(save):
    path = save("a\tb\n1,234\t1\n2,345\t2\n3,456\t4\n")
    assert read([path]).numbers[0, 0] == 1234
    assert any("1,234" in note for note in read([path]).notes)
    assert read([path], ReadOptions(decimal=",")).numbers[0, 0] == 1.234


def test_weights_in_mixed_units_are_not_taken_for_one_scale(save):
    assert read([save("a,b\n2 kg,1\n5 g,2\n3 kg,4\n")]).numeric == ("b",)


@pytest.mark.parametrize("names", [range(4), range(1990, 1994), np.arange(400, 420, 2.5)])
def test_a_header_of_numbers_is_not_a_row(names, save):
    values = np.random.default_rng(0).normal(size=(20, len(names)))
    table = read([save(pl.DataFrame(values, [str(name) for name in names]).write_csv())])
    np.testing.assert_array_equal(table.numbers, values)


@pytest.mark.parametrize("header", ["", "x y z", "Made by a script"])
def test_what_numpy_saves_as_text_is_read(header, tmp_path):
    values = np.random.default_rng(0).normal(size=(20, 3))
    np.savetxt(tmp_path / "points.txt", values, header=header)
    table = read([tmp_path / "points.txt"])
    np.testing.assert_array_equal(table.numbers, values)
    assert (table.names == ("x", "y", "z")) == (header == "x y z")


def test_a_total_is_known_by_its_sums_alone(plants, save):
    numbers = plants.select("height", "mass")
    assert read([save(pl.concat([numbers, numbers.sum()]).write_csv())]).rows == 40


def test_a_first_row_with_gaps_is_not_a_title(save):
    assert read([save("?,?,3.5,?\n" + "1.5,2.5,3.5,0.5\n" * 9)]).rows == 10


@pytest.mark.usefixtures("any_size")
def test_a_line_with_too_many_cells_is_named(plants, save):
    with pytest.raises(InputError, match=r"Line 32 of table\.csv has 6 cells"):
        read([save(plants.write_csv().replace("p30", "p30, the tall one"))])


@pytest.mark.usefixtures("any_size")
def test_late_surprises_are_read_like_early_ones(plants, save):
    text = plants.with_columns(plant=pl.int_range(100, 140)).write_csv()
    table = read([save(text + "007,NA,oops,1.5,moss\n141,1.5,2.5\n")])
    assert table.written("plant")[40] == "007"
    np.testing.assert_array_equal(
        table.numbers[40:, 1:], [[np.nan, np.nan, 1.5], [1.5, 2.5, np.nan]]
    )
    assert any("oops" in note for note in table.notes)


@pytest.mark.usefixtures("any_size")
def test_a_column_that_starts_empty_may_turn_out_to_be_either_kind(plants, save):
    late = pl.when(pl.int_range(40) >= 30)
    table = read([save(plants.with_columns(late.then("kind"), late.then("tilt")).write_csv())])
    assert (table.text, table.column("tilt")[39]) == (
        ("plant", "kind"),
        pytest.approx(plants["tilt"][39]),
    )


def test_an_accent_on_the_last_of_many_lines_is_kept(save):
    table = read([save(("a,b,c\n" + "1.5,2.5,x\n" * 20_000 + "3,4,Zoë\n").encode("cp1252"))])
    assert table.side["c"][-1] == "Zoë"


@pytest.mark.parametrize("packer", [gzip, bz2, lzma, zstd])
def test_a_compressed_table_reads_as_the_plain_one(packer, plants, save):
    text = plants.write_csv().encode()
    packed = read([save(packer.compress(text), "packed.csv")])
    np.testing.assert_array_equal(packed.numbers, read([save(text)]).numbers)


def test_a_named_encoding_is_used(save):
    path = save("имя,b\nМосква,2\nОмск,3\n".encode("cp1251"))
    assert read([path], ReadOptions(encoding="cp1251")).names[0] == "имя"


def test_namibia_is_not_a_missing_value(save):
    table = read([save("code,sex,n\nNA,NA,1\nFR,male,2\nDE,male,3\nUS,female,4\n")])
    assert (table.side["code"][0], table.side["sex"][0]) == ("NA", None)


@pytest.mark.parametrize("count_line", ["", "6 20\n"])
def test_word_vectors_keep_every_word(count_line, save, opened):
    words = ["the", '"', ",", "#", "2010", "total"]
    vectors = np.random.default_rng(0).normal(size=(6, 20)).round(4)
    lines = (
        f"{word} {' '.join(map(str, row))} \n" for word, row in zip(words, vectors, strict=True)
    )
    dataset = opened(save(count_line + "".join(lines), "vectors.txt"))
    assert dataset.column(dataset.ids[0]).to_list() == words
    assert dataset.matrix.metric == "cosine"
    np.testing.assert_array_equal(dataset.originals(), vectors)
