from concurrent.futures import Future

import pytest
from flask import Flask, request
from triptych.components.front import MEANWHILE, TOP, front_of


@pytest.fixture
def dashboard():
    app = Flask(__name__)
    app.add_url_rule("/", "page", lambda: TOP + "the rest")
    app.add_url_rule("/echo", "echo", lambda: request.get_data(), methods=["POST"])
    return app


def test_the_top_of_the_page_and_its_files_come_before_the_dashboard_is_built(dashboard):
    client = front_of(building := Future(), token=None).test_client()
    parts = client.get("/").iter_encoded()
    assert next(parts).decode() == TOP + MEANWHILE
    for path in ("/vendor/plotly.js", "/assets/meanwhile.mjs", "/assets/base.css"):
        with client.get(path) as answer:
            assert answer.status_code == 200

    building.set_result(dashboard)
    assert b"".join(parts) == b"the rest"
    assert client.get("/").text == TOP + "the rest"
    assert client.post("/echo", data="a body").text == "a body"


@pytest.mark.parametrize("path", ["/", "/assets/base.css", "/echo"])
def test_a_stranger_is_refused_without_waiting_for_the_dashboard(path):
    assert front_of(Future(), token="secret").test_client().get(path).status_code == 401
