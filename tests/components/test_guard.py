import pytest
from flask import Flask
from triptych.components.guard import is_loopback, protect


def client(token=None):
    app = Flask(__name__)
    protect(app, token)
    app.add_url_rule("/", "page", lambda: "page", methods=["GET", "POST"])
    app.add_url_rule("/healthz", "health", lambda: "ok")
    return app.test_client()


@pytest.mark.parametrize("host", ["localhost:8050", "127.0.0.1:8050", "[::1]:8050"])
def test_without_a_token_this_machine_is_served(host):
    assert client().get("/", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize("host", ["example.test", "localhost.example.test:8050"])
def test_without_a_token_a_foreign_host_name_is_refused(host):
    assert client().get("/", headers={"Host": host}).status_code == 403


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://example.test"}, 403),
        ({"Origin": "http://localhost:9999"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://localhost"}, 200),
        ({"Sec-Fetch-Site": "same-origin"}, 200),
    ],
)
def test_only_the_page_itself_may_write(headers, status):
    assert client().post("/", headers=headers).status_code == status


def test_a_token_guards_all_but_the_health_check_and_leaves_the_address_bar():
    browser = client("sesame")
    assert browser.get("/healthz").status_code == 200
    assert browser.get("/").status_code == 401
    assert browser.get("/?token=é").status_code == 401
    assert browser.get("/", headers={"Authorization": "Bearer sesame"}).status_code == 200
    assert browser.get("/?w=1&token=sesame").location == "/?w=1"
    assert browser.get("/?token=sesame").location == "/"
    assert browser.get("/").status_code == 200


def test_every_address_is_not_loopback():
    assert not any(map(is_loopback, ["0.0.0.0", "::", ""]))
