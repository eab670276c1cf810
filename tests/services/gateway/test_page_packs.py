import os
import re
from graphlib import TopologicalSorter

import pytest

from stakehall.engine import Catalog
from stakehall_gateway.page.packs import Packs
from stakehall_gateway.page.scripts import Script, Unpackable
from stakehall_gateway.page.sources import PageSources, find_sources


@pytest.fixture(scope="module")
def scripts():
    paths = find_sources(Catalog.bundled())
    return {name: Script(name, path.read_bytes()) for name, path in paths.items() if name.endswith(".js")}


def packed(source):
    return Script("web/shell/one.js", source.encode()).as_expression(repr, "lazy({!r})".format)


def test_a_module_becomes_a_function_of_its_imports():
    source = """import { a, b as c } from "../kit/two.js"; // why
export const { d, e: f } = a, g = () => import("./three.js");
/*! licence */ export async function h(i) { await i; return `// ${c} import("./no.js")`; }
export { c as j };"""

    assert " ".join(packed(source).split()) == (
        "(({a, b: c}) => { const { d, e: f } = a, g = () => lazy('web/shell/three.js'); "
        '/*! licence */ async function h(i) { await i; return `// ${c} import("./no.js")`; } '
        "return {d, f, g, h, j: c}; })('web/kit/two.js')"
    )


def test_a_module_that_waits_is_waited_for():
    assert packed("await ready;").startswith("await (async () =>")


@pytest.mark.parametrize(
    "statement",
    [
        "export let a = 1;",
        "export default 1;",
        'export { a } from "./two.js";',
        'export * from "./two.js";',
        'import * as two from "./two.js";',
        'import two, { a } from "./two.js";',
        'import "./two.js";',
    ],
)
def test_what_a_pack_would_get_wrong_is_refused_with_its_line(statement):
    with pytest.raises(Unpackable, match=r"web/shell/one\.js, line 2: "):
        packed(f"// é\n{statement}")


def test_an_import_of_a_missing_file_is_named():
    with pytest.raises(Unpackable, match=r"web/app\.js imports web/gone\.js"):
        Packs({"web/app.js": Script("web/app.js", b'import { a } from "./gone.js";')})


def test_no_script_of_the_page_or_a_game_imports_itself_through_others(scripts):
    imports = {name: {*script.imports, *script.lazy_imports} for name, script in scripts.items()}
    assert set(TopologicalSorter(imports).static_order()) == scripts.keys()


def test_only_workers_and_stand_ins_are_left_out_of_the_packs(scripts):
    unpacked = {name for name in scripts if name.startswith("web/")} - dict(Packs(scripts).files()).keys()
    assert {name for name in unpacked if not re.search("worker|stand_in", name)} == {
        "web/first-paint.js",
        "web/kit/poker/odds.js",
    }


async def test_an_edit_of_an_operators_file_shows_at_the_next_reload_under_a_new_version(tmp_path):
    (tmp_path / "chess").mkdir()
    (view := tmp_path / "chess/view.js").write_text("export default 1; // as it is")
    sources = PageSources(Catalog(tmp_path))
    before = await sources.site()
    assert await sources.latest_site() is before

    view.write_text('import * as more from "./pieces.js"; not JavaScript')
    os.utime(view, ns=(1, 1))
    after = await sources.latest_site()

    assert after.files["modules/chess/view.js"].content == view.read_bytes()
    assert after.version != before.version
    assert after.version.encode() in after.page.content
