import re
from graphlib import TopologicalSorter
from pathlib import Path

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


@pytest.mark.parametrize("path", ["/web/%2e%2e/app.py", "/modules/chess/rules.py", "/modules/nim/view.js"])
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


def test_no_script_of_the_page_or_a_game_imports_itself_through_others():
    root = Path(__file__).parents[2]
    web = root / "services/stakehall_gateway/web"
    imports = {}
    for script in [*web.rglob("*.js"), *(root / "modules").rglob("*.js")]:
        code = re.sub(r"(?s)/\*\*.*?\*/", "", script.read_text())  # types are imported in comments
        named = re.findall(r'(?:from |import\()"([./][^"]+)"', code)
        imports[script] = {
            web / name[5:] if name[0] == "/" else (script.parent / name).resolve() for name in named
        }
    assert web / "shell/router.js" in TopologicalSorter(imports).static_order()
