import socket

import pytest

TOKEN = "a-long-enough-secret"


@pytest.mark.parametrize("host", ["127.0.0.1:8765", "localhost:8765", "LOCALHOST", "[::1]:8765"])
def test_loopback_is_answered_by_any_of_its_names(fresh, visit, host):
    assert visit(fresh).get("/", headers={"host": host}).status_code == 200


@pytest.mark.parametrize("host", ["school.example", "localhost.example:8765", "127.0.0.1.example", "a@localhost", ""])
@pytest.mark.parametrize("path", ["/", "/static/studio.js"])
def test_a_foreign_host_is_refused(fresh, visit, host, path):
    assert visit(fresh).get(path, headers={"host": host}).status_code == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://school.example"},
        {"origin": "http://127.0.0.1:9999"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site", "sec-fetch-mode": "navigate"},
        {"sec-fetch-site": "same-site", "sec-fetch-mode": "no-cors"},
    ],
)
def test_a_request_from_another_site_changes_nothing(fresh, visit, headers):
    client = visit(fresh)
    assert client.post("/uploads/sample", headers=headers).status_code == 403
    assert client.get("/books/default/sample/plan").status_code == 404


def test_another_site_may_link_to_a_page_but_not_load_it(fresh, visit):
    client = visit(fresh)
    link, image = ({"sec-fetch-site": "cross-site", "sec-fetch-mode": mode} for mode in ("navigate", "no-cors"))
    assert (client.get("/", headers=link).status_code, client.get("/", headers=image).status_code) == (200, 403)
    assert "frame-ancestors 'none'" in client.get("/").headers["content-security-policy"]


def test_with_a_token_nothing_is_served_without_it(fresh, visit):
    client = visit(fresh, TOKEN)
    for path in ("/", "/static/studio.js", "/?token=wrong", "/?token=%C3%A9", "/?token="):
        assert client.get(path).status_code == 401
    assert client.get("/", headers={"host": "school.example", "authorization": f"Bearer {TOKEN}"}).status_code == 200


def test_the_token_leaves_the_address_for_a_cookie(fresh, visit):
    client = visit(fresh, TOKEN)
    response = client.get(f"http://127.0.0.1:8765//school.example?token={TOKEN}&q=a", follow_redirects=False)
    assert response.headers["location"] == "/school.example?q=a"
    assert "HttpOnly" in response.headers["set-cookie"]
    assert client.get("/").status_code == 200
    assert client.post("/uploads/sample", headers={"origin": "https://school.example"}).status_code == 403


@pytest.mark.parametrize(
    ("token", "written"),
    [("a+long/enough+secret=", "a+long/enough+secret="), ("a long+enough secret", "a+long%2Benough+secret")],
    ids=["pasted", "as printed"],
)
def test_a_token_may_hold_a_plus(fresh, visit, token, written):
    assert visit(fresh, token).get(f"/?token={written}").status_code == 200


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--host", "0.0.0.0"], "Give a secret with --token"), (["--token", "1234"], "at least 16")],
)
def test_it_does_not_listen_beyond_loopback_without_a_good_token(fresh, options, message):
    result = fresh.command("studio", *options)
    assert result.exit_code == 2 and message in result.stderr


def test_a_port_in_use_is_named(fresh):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = fresh.command("studio", "--port", taken.getsockname()[1])
    assert result.exit_code == 2 and "Choose another --port" in result.stderr
