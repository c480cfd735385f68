import numpy as np
import pytest
from triptych.core.analysis.advice import Grade, advice, grade
from triptych.core.analysis.scores import Scores


def said(**maps):
    return advice(
        {
            title: Scores(*pair, None, 0.9, None, (), np.empty((0, 2)))
            for title, pair in maps.items()
        }
    )


@pytest.mark.parametrize(
    ("value", "expected"),
    [(0.15, Grade(1, "poor")), (0.4, Grade(2, "fair")), (0.499, Grade(3, "good"))],
)
def test_a_score_is_graded_as_it_is_shown(value, expected):
    assert grade("neighbours_kept", value) == expected


def test_it_names_one_map_for_groups_and_one_for_distances():
    assert said(PCA=(0.15, 0.8), UMAP=(0.6, 0.4)) == (
        "For local groups, read UMAP: it keeps 60% of each row’s nearest neighbours. "
        "For how far apart things are, read PCA: its distances follow the true ones well "
        "(0.80, where 1 is perfect)."
    )


def test_maps_too_close_to_rank_are_all_named():
    text = said(A=(0.59, 0.6), B=(0.6, 0.6), C=(0.3, 0.61))
    assert "read B or A: each keeps about 60%" in text
    assert "read C, A or B: their distances follow the true ones only roughly" in text


def test_the_best_of_poor_maps_is_not_recommended():
    text = said(PCA=(0.03, 0.25), UMAP=(0.12, 0.1))
    assert "No map is reliable for local groups: the best, UMAP, keeps only 12%" in text
    assert "No map is reliable for distances" in text


def test_a_lone_map_is_not_called_the_best():
    assert said(PCA=(0.03, 0.9)).startswith("Do not rely on PCA for local groups: it keeps only 3%")


def test_no_maps_get_no_advice():
    assert said() == ""
