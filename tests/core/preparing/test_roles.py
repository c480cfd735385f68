import numpy as np
import pytest
from sklearn import datasets
from triptych.core.errors import InputError

RNG = np.random.default_rng(5)
N = 200

NOT_FEATURES = {
    "n": np.arange(1, N + 1),
    "shuffled": RNG.permutation(N),
    "CustomerID": RNG.choice(10**6, N, replace=False),
    "passengerid": RNG.choice(10**4, N, replace=False),
    "tweet": RNG.integers(10**18, 2 * 10**18, N),
    "posted": RNG.integers(1_600_000_000, 1_700_000_000, N),
    "zipcode": RNG.integers(98001, 98199, N),
    "store": [f"{code:05}" for code in RNG.integers(0, 3000, N)],
    "Year": RNG.integers(1990, 2024, N),
    "month": RNG.integers(1, 13, N),
    "visited": 20240100 + RNG.integers(1, 29, N),
    "when": [f"2024-03-{day:02}" for day in RNG.integers(1, 29, N)],
    "time": np.linspace(0, 9.5, N),
    "Class": RNG.choice([2, 4], N),
    "cluster_id": RNG.integers(-1, 40, N),
    "target": RNG.normal(size=N),
    "smoker": RNG.integers(0, 2, N),
    "member": RNG.random(N) < 0.5,
    "Wine": RNG.integers(1, 4, N),
}
MEASUREMENTS = {
    "age": RNG.integers(18, 90, N),
    "income": RNG.choice(np.arange(20_000, 900_000), N, replace=False),
    "population": np.sort(RNG.choice(10**8, N, replace=False)),
    "bedrooms": RNG.integers(1, 5, N),
    "children": RNG.integers(0, 4, N),
    "Parch": RNG.poisson(0.6, N),
    "cyl": RNG.choice([4, 6, 8], N),
    "uric acid": RNG.integers(150, 450, N),
    "glycemic index": RNG.integers(20, 100, N),
    "number of visits": RNG.integers(0, 6, N),
    "years employed": RNG.integers(0, 40, N),
    "time": RNG.integers(200, 900, N),
}


def placed(name, cells, body, place):
    columns = list(body.items())
    return dict([*columns[:place], (name, cells), *columns[place:]])


@pytest.mark.parametrize("place", [0, 1, 3])
@pytest.mark.parametrize("name", NOT_FEATURES)
def test_ids_dates_and_codes_never_slip_into_the_features(name, place, body, prepared):
    dataset = prepared(placed(name, NOT_FEATURES[name], body, place))
    assert dataset.features == tuple(body)
    assert name in dataset.labels + dataset.ids


@pytest.mark.parametrize("place", [0, 1, 3])
@pytest.mark.parametrize("name", MEASUREMENTS)
def test_a_measurement_is_never_dropped_for_being_whole(name, place, body, prepared):
    assert name in prepared(placed(name, MEASUREMENTS[name], body, place)).features


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize("load", ["iris", "wine", "breast_cancer", "digits"])
def test_class_codes_at_either_end_are_found_without_a_header(load, first, prepared):
    values, classes = getattr(datasets, f"load_{load}")(return_X_y=True)
    dataset = prepared(np.column_stack([classes, values] if first else [values, classes]))
    np.testing.assert_array_equal(dataset.originals(), values)
    assert dataset.is_category(dataset.labels[0])


@pytest.mark.parametrize("load", ["wine", "digits"])
def test_no_class_is_invented(load, prepared):
    assert prepared(getattr(datasets, f"load_{load}")().data).labels == ()


@pytest.mark.parametrize("header", [True, False])
def test_a_block_of_ratings_is_features(header, rng, prepared):
    ratings = {name: rng.integers(1, 6, N) for name in ("taste", "price", "speed", "quality")}
    dataset = prepared(ratings, header=header)
    assert (len(dataset.features), dataset.scale) == (4, "none")


def test_ratings_in_words_keep_their_order(rng, prepared):
    answers = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
    codes = rng.integers(0, 5, (N, 4))
    dataset = prepared({f"Q{n}": np.take(answers, codes[:, n]) for n in range(4)})
    np.testing.assert_array_equal(dataset.originals(), codes + 1)


def test_categories_are_features_when_there_are_too_few_numbers(rng, prepared):
    dataset = prepared(
        {
            "class": rng.choice(["edible", "poisonous"], N),
            "cap": rng.choice(["bell", "flat", "knob"], N),
            "bruises": rng.choice(["yes", "no"], N),
        }
    )
    assert dataset.features == ("cap = bell", "cap = flat", "cap = knob", "bruises")
    assert dataset.labels == ("class",)
    assert dataset.column("bruises").dtype != dataset.feature("bruises").dtype


def test_the_one_category_unlike_the_others_stays_a_label(rng, prepared):
    votes = {name: rng.choice(["y", "n"], N) for name in "abcd"}
    assert prepared({"party": rng.choice(["left", "right"], N)} | votes).labels == ("party",)


def test_the_user_has_the_last_word(body, rng, prepared):
    columns = body | {"species": rng.choice(["a", "b"], N), "site": rng.choice(list("xyz"), N)}
    dataset = prepared(columns, roles={"HEIGHT": "label", "glucose": "ignored", "site": "feature"})
    assert dataset.features == ("pressure", "site = x", "site = y", "site = z")
    assert dataset.labels == ("height", "species")
    assert set(np.unique(dataset.matrix.values[:, 1:])) == {0, 1}


def test_an_unknown_column_is_refused_with_the_nearest_name(body, prepared):
    with pytest.raises(InputError, match="Did you mean “height”"):
        prepared(body, roles={"hieght": "label"})


@pytest.mark.parametrize("name", ["store", "tweet"])
def test_ids_keep_every_digit(name, body, prepared):
    cells = prepared(body | {name: NOT_FEATURES[name]}).column(name)
    assert cells.to_list() == [str(cell) for cell in NOT_FEATURES[name]]


def test_classes_spelled_nearly_alike_stay_apart_and_are_named(body, rng, prepared):
    dataset = prepared(body | {"sex": rng.choice(["male", "Male.", "female"], N)})
    assert dataset.column("sex").n_unique() == 3
    assert any("“Male.” and “male” count as different" in note for note in dataset.notes)
