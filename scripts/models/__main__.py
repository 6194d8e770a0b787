"""Writes every model in assets/. Run it as `python3 scripts/models`.

A module here gives jointed models from `models()`, or plain ones from `shapes()`.
"""

from importlib import import_module
from pathlib import Path

from glb import Part, encode

HERE = Path(__file__).resolve().parent


def main() -> None:
    models: dict[str, list[Part]] = {}
    for module in (import_module(path.stem) for path in sorted(HERE.glob("[a-z]*.py"))):
        plain = {name: [Part(name, shape)] for name, shape in getattr(module, "shapes", dict)().items()}
        own = plain | getattr(module, "models", dict)()
        if twice := own.keys() & models.keys():
            raise SystemExit(f"{module.__name__} repeats the names {sorted(twice)}")
        models |= own
    for name, parts in models.items():
        (HERE.parents[1] / "assets" / f"{name}.glb").write_bytes(encode(parts))
    print(f"wrote {len(models)} models")


main()
