"""Writes every model in assets/. Run it as `python3 scripts/models`."""

from pathlib import Path

import machines
import marks
import nature
import people
import works
from glb import Part, encode

ROOT = Path(__file__).resolve().parents[2]


def main() -> None:
    models: dict[str, list[Part]] = people.models() | machines.models()
    for name, shape in (nature.shapes() | works.shapes() | marks.shapes()).items():
        models[name] = [Part(name, shape)]
    for name, parts in models.items():
        (ROOT / "assets" / f"{name}.glb").write_bytes(encode(parts))
    # Cargo does not watch embedded folders, so the file that embeds them is marked as changed.
    (ROOT / "src/model/mod.rs").touch()
    print(f"wrote {len(models)} models")


main()
