"""Write the gallery's LaTeX anew from its problem files: `python derivations/update.py`."""

from pathlib import Path

import exactgames as eg

GALLERY = Path(__file__).parent


def files() -> dict[Path, str]:
    return {
        path.with_suffix(f".{lang}.tex"): eg.derive(eg.load(path), lang).latex()
        for path in sorted(GALLERY.glob("*.toml"))
        for lang in ("en", "de")
    }


if __name__ == "__main__":
    for path, source in files().items():
        path.write_text(source, encoding="utf-8")
