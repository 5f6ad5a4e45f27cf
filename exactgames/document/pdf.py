"""PDF through the user's own TeX."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from exactgames.document.tex_text import beyond_latin
from exactgames.errors import OutsideError

_INSTALL = (
    "install TeX Live (Debian, Ubuntu: apt install texlive-latex-recommended texlive-pictures lmodern; macOS: MacTeX; "
    "Windows: MiKTeX), or write .html, which needs nothing"
)
_SECONDS = 300


def compiled(source: str) -> bytes:
    """The PDF for a LaTeX document, compiled in a folder of its own and without shell escape."""
    engines = ("xelatex", "lualatex", "pdflatex") if beyond_latin(source) else ("pdflatex", "lualatex", "xelatex")
    engine = next(filter(None, map(shutil.which, engines)), None)
    if engine is None:
        raise OutsideError(f"no TeX was found (pdflatex, lualatex or xelatex); {_INSTALL}")
    with tempfile.TemporaryDirectory() as folder:
        tex = Path(folder, "document.tex")
        tex.write_text(source, encoding="utf-8")
        command = [engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", tex.name]
        try:
            run = subprocess.run(
                command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", timeout=_SECONDS
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise OutsideError(f"{Path(engine).name} did not finish: {error}") from None
        if run.returncode or not tex.with_suffix(".pdf").exists():
            cause = next(
                (line for line in run.stdout.splitlines() if line.startswith("!")), f"exit code {run.returncode}"
            )
            remedy = f"; {_INSTALL}" if "not found" in cause else ""
            raise OutsideError(f"{Path(engine).name} failed: {cause.lstrip('! ')}{remedy}")
        return tex.with_suffix(".pdf").read_bytes()
