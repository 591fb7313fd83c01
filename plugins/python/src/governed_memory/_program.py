"""Finds the `govmem` that was installed with this package."""

import os
from importlib import metadata
from pathlib import Path

from ._errors import Unavailable


def find_program() -> Path:
    """Returns the native file. `PATH` is not searched: it may hold another version, or the workspace."""
    name = "govmem.exe" if os.name == "nt" else "govmem"
    recorded = (file for package in metadata.distributions(name="governed-memory") for file in package.files or ())
    # `pip install --target` records a path that it then moves.
    places = [Path(str(file.locate())) for file in recorded if file.name == name]
    for path in [*places, Path(__file__).parent.parent / "bin" / name]:
        if path.is_file():
            return path.resolve()
    raise Unavailable("`govmem` was not installed with this package", hint="install its wheel, or pass `program`")
