import re

import pytest

from starkeel.files import codes
from starkeel.web.app import PAGES, create_app
from starkeel.web.handling.guard import ServerAddress

OPEN = {"/", "/enter", "/open", "/sheet", "/sheet/file", "/rules", "/play/{id}", "/play/{id}/enter"}
OPEN |= {"/edit", "/edit/{system}/{kind}", "/edit/{system}/{kind}/later", "/check", "/computer"}
OPEN |= {"/workshop", "/workshop/edit", "/workshop/edit/later", "/workshop/share", "/workshop/file"}
OPEN |= {"/backup/kept", "/turn", "/turn/{kind}/{part}", "/seat", "/scenario", "/scenario/file"}
ROUTES = [
    (method, route.path)
    for page in PAGES
    for route in page.router.routes
    for method in sorted(route.methods - {"HEAD"})
]
READERS = ("/edit", "/text", "/sheet", "/sheet/file", "/prove")
SECRET = 'ruleset = "proposed"\nname = "Hidden Name"\nlength = 50\n'


@pytest.mark.parametrize(("method", "path"), [route for route in ROUTES if route[1] not in OPEN])
def test_everything_but_the_designer_and_the_rulebook_needs_the_token(guest, method, path):
    assert guest.request(method, re.sub(r"\{\w+\}", "0", path)).status_code == 403


@pytest.mark.parametrize("token", ["", "guess", "é"])
def test_a_wrong_token_lets_nobody_in(guest, token):
    assert guest.post("/enter", data={"token": token}).status_code == 403
    assert not guest.cookies


def test_the_token_changes_with_each_start_and_scripts_cannot_read_its_cookie(
    app, guest, workspace
):
    token = app.state.site.token
    assert len(token) >= 43
    assert token != create_app(workspace).state.site.token
    cookie = guest.post("/enter", data={"token": token}, follow_redirects=False).headers[
        "set-cookie"
    ]
    assert "HttpOnly" in cookie
    assert "SameSite=lax" in cookie


def test_a_guest_can_neither_see_nor_change_the_workspace(guest, workspace):
    (workspace / "mine.toml").write_text(SECRET, encoding="utf-8")
    fleet = {"ruleset": "proposed", "ships": ["mine.toml"]}
    design = guest.get("/edit?start=proposed:picket")
    pages = [
        *map(
            guest.get,
            ["/", "/edit?file=mine.toml", "/sheet?side=mine.toml", "/sheet?side=proposed:picket"],
        ),
        *map(
            guest.get,
            [
                "/edit/proposed/fleet",
                "/rules?house_rules=mine.toml",
                f"/edit?start={codes.encode(fleet)}",
            ],
        ),
        guest.get("/sheet/file?side=mine.toml"),
        guest.get("/scenario?open=mine.toml"),
        guest.get("/scenario/file?open=mine.toml"),
        guest.post("/open", data={"post": 'ruleset = "proposed"\nships = ["mine.toml"]'}),
        guest.post("/edit/proposed/fleet", data={"text:ships/0/design": "mine.toml"}),
        guest.post("/edit/proposed/fleet/later", data={"file": "mine.toml"}),
    ]
    assert not [
        page.url for page in pages if "Hidden Name" in page.text or str(workspace) in page.text
    ]
    assert "Saved in" not in guest.submit(design, "save").text
    assert [file.name for file in workspace.iterdir()] == ["mine.toml"]


@pytest.mark.parametrize(
    "name", ["../out.toml", "ABSOLUTE", "a/../../out.toml", "..\\out.toml", "link.toml", "a\0.toml"]
)
def test_nothing_outside_the_workspace_is_read_or_written(referee, workspace, name):
    outside = workspace.parent / "out.toml"
    outside.write_text(SECRET, encoding="utf-8")
    if name == "link.toml":
        (workspace / name).symlink_to(outside)
    name = name.replace("ABSOLUTE", outside.as_posix())
    upload = f"ruleset = 'proposed'\nships = [{{ design = '{name}' }}]"
    pages = [
        *(referee.get(path, params={"file": name, "side": name}) for path in READERS),
        referee.post("/open", files={"upload": ("fleet.toml", upload)}),
        referee.post("/text", params={"file": name}, data={"text": "", "do": "save"}),
        referee.submit(referee.get("/edit?start=proposed:picket"), "save", {"file": name}),
    ]
    assert [page.status_code for page in pages] == [400] * len(pages)
    assert not [page.url for page in [*pages, referee.get("/")] if "Hidden Name" in page.text]
    assert outside.read_text(encoding="utf-8") == SECRET


def test_a_name_is_never_taken_for_a_path(referee, workspace):
    referee.submit(referee.get("/edit?start=proposed:picket"), "save", {"text:name": "../../CON"})
    assert [file.name for file in workspace.iterdir()] == ["con-.toml"]


@pytest.mark.parametrize(
    ("address", "host", "status"),
    [
        (ServerAddress(), "localhost:8642", 200),
        (ServerAddress(), "[::1]:8642", 200),
        (ServerAddress(), "other.test", 400),
        (ServerAddress(), "127.0.0.1.other.test", 400),
        (ServerAddress(), "192.0.2.7:8642", 400),
        (ServerAddress(), "[", 400),
        (ServerAddress("0.0.0.0"), "192.0.2.7:8642", 200),
        (ServerAddress("0.0.0.0"), "other.test", 400),
        (ServerAddress(public="https://ships.test"), "ships.test", 200),
    ],
)
def test_it_answers_only_to_its_own_names(visitor, workspace, address, host, status):
    assert (
        visitor(create_app(workspace, address)).get("/", headers={"Host": host}).status_code
        == status
    )


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.test"},
        {"Origin": "http://127.0.0.1:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_cannot_press_a_button(referee, workspace, headers):
    form = {"text:length": "50", "do": "save"}
    assert referee.post("/edit/proposed/design", data=form, headers=headers).status_code == 403
    assert not any(workspace.iterdir())
    referee.post("/edit/proposed/design", data=form, headers={"Origin": "http://127.0.0.1:8642"})
    assert any(workspace.iterdir())


def test_a_request_must_state_its_length(guest):
    assert guest.post("/open", content=iter([b"x"])).status_code == 411


@pytest.mark.parametrize("path", ["/", "/nowhere", "/static/site.js", "/docs"])
def test_every_answer_has_a_strict_policy(guest, path):
    policy = guest.get(path).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_a_players_text_stays_text(referee):
    odd = '<script>alert("x")</script>'
    saved = referee.submit(
        referee.get("/edit?start=proposed:picket"), "save", {"text:name": odd, "text:notes": odd}
    )
    sheet = referee.submit(saved, "sheet")
    others = [
        "/",
        "/edit/proposed/fleet",
        "/prove",
        f"{sheet.url}&format=html",
        "/text?file=script-alert-x-script.toml",
    ]
    for page in [saved, sheet, *map(referee.get, others)]:
        assert "&lt;script&gt;" in page.text or "&amp;lt;script" in page.text, page.url
        assert odd[:13] not in page.text
