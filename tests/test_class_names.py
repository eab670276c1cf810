import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_no_class_name_is_defined_twice():
    files = [path for folder in ("libs", "services") for path in (ROOT / folder).rglob("*.py")]
    names = Counter(name for path in files for name in re.findall(r"^class (\w+)", path.read_text(), re.M))

    assert len(names) > 100
    assert [name for name, count in names.items() if count > 1] == []
