"""`stakehall schema`."""

from stakehall_cli.output import say_json


def schema() -> None:
    """Print the JSON Schema of a line of a jsonl export."""
    from stakehall.audit.schema import line_schema

    say_json(line_schema())
