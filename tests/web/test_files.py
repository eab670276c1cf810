import re

import httpx
import pytest

from stakehall.texts import Library
from stakehall.texts.check import check_texts


@pytest.fixture
def http(quick_hall):
    with httpx.Client(base_url=quick_hall.url, trust_env=False, timeout=60) as client:
        yield client


@pytest.mark.parametrize(
    "path", ["/", "/web/app.js", "/modules/tictactoe/view.js", "/v1/texts?lang=es", "/v1/games"]
)
def test_a_file_is_compressed_and_sent_only_once(http, path):
    first = http.get(path)
    assert first.headers["content-encoding"] == "gzip"
    assert "default-src 'none'" in first.headers["content-security-policy"]
    assert http.get(path, headers={"If-None-Match": first.headers["etag"]}).status_code == 304


def test_a_file_is_kept_for_ever_only_under_its_own_version(http):
    page = http.get("/")
    address = re.search(r'src="\.(/static/(\w+)/web/packs/start.js)"', page.text)
    current, old = http.get(address[1]), http.get(address[1].replace(address[2], "0" * 12))

    assert "immutable" in current.headers["cache-control"]
    assert old.headers["cache-control"] == page.headers["cache-control"] == "no-cache"
    assert old.content == current.content
    assert "unsafe" not in page.headers["content-security-policy"]


@pytest.mark.parametrize(
    "path",
    [
        "/web/%2e%2e/gateway.py",
        "/modules/chess/rules.py",
        "/modules/nim/view.js",
        "/static/1/modules/chess/bot.py",
    ],
)
def test_nothing_else_is_served(http, path):
    assert http.get(path).status_code == 404


def test_the_api_docs_are_not_under_the_policy_of_the_page(http):
    assert "content-security-policy" not in http.get("/docs").raise_for_status().headers


def test_an_operators_page_texts_are_laid_over_and_checked(tmp_path):
    (tmp_path / "es/web").mkdir(parents=True)
    (tmp_path / "es/web/match.yml").write_text("pot: Pozo\nfee: Cargo\n")
    library = Library(tmp_path)
    assert (library.page("es")["match.pot"], library.page("es")["match.draw"]) == ("Pozo", "Empate")
    faults = [problem for problem in check_texts(library, {}).errors if "match.yml" in str(problem)]
    assert [problem.cause for problem in faults] == ["leaves out the placeholder {fee}"]
