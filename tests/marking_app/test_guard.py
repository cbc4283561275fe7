"""Only the printed address, from the app's own pages, gets an answer."""

import json
import mimetypes

import pytest

from support.marking import Tab, filled, scores
from tarea.marking_app.rendering import HERE


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    return filled(tmp_path_factory.mktemp("guard"))


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        ("/", {}),
        ("/students", {}),
        ("/tokem/students", {}),
        ("/tókén/", {}),
        ("/assets/app.js", {}),
        ("/token/", {"Host": "rebound.invalid"}),
        ("/token/", {"Host": "localhost.rebound.invalid:80"}),
        ("/token/", {"Origin": "http://localhost:1"}),
    ],
)
def test_a_request_from_elsewhere_is_refused(room, path, headers):
    response = Tab(room.out).client.get(path, headers=headers)
    assert response.status_code == 403 and "Synthetic" not in response.text


@pytest.mark.parametrize("headers", [{}, {"Origin": "null"}, {"Origin": "http://other.invalid"}])
def test_an_edit_needs_the_apps_own_origin(room, headers):
    tab = Tab(room.out).answer("ana")
    fields = {"points": "2", "seen": tab.page.select_one("#sections")["data-seen"]}
    address = f"/token/mark?{tab.address.partition('?')[2]}"
    assert tab.client.post(address, data=fields, headers=headers).status_code == 403
    assert scores(room) == {}


@pytest.mark.parametrize(
    "address",
    [
        "answer?question=gone",
        "student?student=0",
        "figure?student=0",
        "pair?of=0",
        "assets/../app.py",
    ],
)
def test_a_wrong_address_gets_a_message(room, address):
    response = Tab(room.out).get(address)
    assert response.status_code == 404 and "no such student" in response.text
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]


def test_the_script_is_a_script_whatever_the_machine_says(room, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    with Tab(room.out).get("assets/app.js") as response:
        assert response.mimetype == "text/javascript"


def test_both_languages_have_every_phrase():
    def shape(value):
        if isinstance(value, dict):
            return {key: shape(each) for key, each in value.items()}
        return list(map(shape, value)) if isinstance(value, list) else value.count("{")

    spanish, english = (json.loads((HERE / f"wording/{x}.json").read_bytes()) for x in ("es", "en"))
    assert shape(spanish) == shape(english)
