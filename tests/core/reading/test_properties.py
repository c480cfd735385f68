import contextlib
import csv
import io

import numpy as np
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from triptych.core.errors import InputError

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=120,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


@st.composite
def tables(draw):
    rng = np.random.default_rng(draw(st.integers(0, 999)))
    rows, columns = draw(st.integers(12, 40)), draw(st.integers(2, 7))
    sizes = 10.0 ** rng.integers(0, 4, columns)
    values = (rng.normal(1, 1, (rows, columns)) * sizes).round(2)
    values[rng.integers(rows), 0] = np.nan
    return {f"reading {letter}": values[:, i] for i, letter in enumerate("abcdefg"[:columns])} | {
        "colour": rng.choice(["red", "dark, green", 'a "blue"', "écru"], rows)
    }


def as_text(table, separator=",", comma=False, missing="", header=True, title=False, **dialect):
    def cell(value):
        if isinstance(value, str):
            return value
        return missing if np.isnan(value) else str(value).replace(".", "," if comma else ".")

    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter=separator, **dialect)
    writer.writerows([["Results of the trial"], []] * title + [list(table)] * header)
    writer.writerows(map(cell, row) for row in zip(*table.values(), strict=True))
    return buffer.getvalue()


styles = st.fixed_dictionaries(
    {
        "separator": st.sampled_from(",;\t|"),
        "comma": st.booleans(),
        "missing": st.sampled_from(["", "NA", "?", "NaN", "null", "#N/A"]),
        "header": st.booleans(),
        "title": st.booleans(),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        "lineterminator": st.sampled_from(["\n", "\r\n"]),
    }
)


@seeded
@given(tables(), styles, st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
def test_one_table_saved_many_ways_gives_the_same_matrix(save, opened, table, style, encoding):
    plain = opened(save(as_text(table)))
    other = opened(save(as_text(table, **style).encode(encoding)))
    assert other.matrix.key == plain.matrix.key
    assert other.column(other.labels[0]).to_list() == list(table["colour"])


@seeded
@given(tables(), st.randoms())
def test_the_order_and_case_of_columns_change_nothing(save, opened, table, random):
    names = random.sample(list(table), len(table))
    plain = opened(save(as_text(table)))
    other = opened(save(as_text({name.upper(): table[name] for name in names})))
    order = [other.features.index(name.upper()) for name in plain.features]
    np.testing.assert_allclose(other.matrix.values[:, order], plain.matrix.values, atol=1e-6)


cells = st.sampled_from(
    ["", "0", "1", "2", "2.5", "-999", "1e308", "inf", "NA", "x", '"', "#", "Total"]
)


@seeded
@given(
    st.integers(1, 5).flatmap(
        lambda n: st.lists(st.lists(cells, min_size=n, max_size=n), max_size=12)
    ),
    st.booleans(),
)
def test_any_jumble_gives_a_finite_matrix_or_a_reason(save, opened, rows, transpose):
    with contextlib.suppress(InputError):
        dataset = opened(save("\n".join(map(",".join, rows))), transpose=transpose)
        assert np.isfinite(dataset.matrix.values).all()
