"""Copies the course out of the installed package, into a folder of the user's own."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the course inside the package. In a clone it lies beside it.
COURSE = PACKAGE / "course" if (PACKAGE / "course").is_dir() else PACKAGE.parent


def copy_course(folder: Path, solutions: bool = False) -> tuple[list[Path], list[Path]]:
    """The files written, and those kept because they differ. Nothing is ever overwritten."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Give a folder, which need not exist yet.")
    notebooks = COURSE / "notebooks"
    patterns = ["*.ipynb", "exercises/*.ipynb", *(["solutions/*.ipynb"] if solutions else [])]
    sources = {p: p.relative_to(notebooks) for glob in patterns for p in notebooks.glob(glob)}
    sources |= {p: p.relative_to(COURSE) for p in (COURSE / "docs").rglob("*.*")}
    written, kept = [], []
    for source, name in sorted(sources.items()):
        content, target = source.read_bytes(), folder / name
        if source.parent == notebooks:
            content = content.replace(b"](../docs/", b"](docs/")
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() or target.is_symlink():
            kept += [] if target.is_file() and target.read_bytes() == content else [target]
            continue
        # A copy cut short by a full disk must not pass for the user's own work next time.
        partial = target.with_name(f".{target.name}.partial")
        partial.write_bytes(content)
        written.append(partial.replace(target))
    return written, kept
