"""The flags that several commands take. Each overrides the setting of its name."""

from pathlib import Path
from typing import Annotated

from typer import Option

Config = Annotated[Path | None, Option(metavar="FILE", help="The settings file, instead of stakehall.yml.")]
Data = Annotated[Path | None, Option(metavar="DIR", help="The hall's data folder; ./data by default.")]
Host = Annotated[str | None, Option(help="The address to listen on; 127.0.0.1 by default.")]
Nats = Annotated[str | None, Option(metavar="URL", help="NATS servers, parted by commas.")]
Irc = Annotated[str | None, Option(metavar="URL", help="Play Uno at irc://HOST:PORT/CHANNEL, or ircs://.")]
Modules = Annotated[
    Path | None, Option(metavar="DIR", help="Games and configs to lay over the bundled ones.")
]
Lang = Annotated[Path | None, Option(metavar="DIR", help="Texts to lay over the bundled ones.")]
AsJson = Annotated[bool, Option("--json", help="Print the report as JSON.")]
IntoArchive = Annotated[
    bool, Option("--archive", help="Archive the pages as they are written, if NATS has no room for all.")
]
