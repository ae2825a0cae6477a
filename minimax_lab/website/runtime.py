"""The Python that the site serves: Pyodide, this package, and the pure-Python wheels it needs.

Pyodide's other packages, such as matplotlib, stay where Pyodide publishes them.
"""

import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
import tarfile
import urllib.request
import zipfile
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyterlite_pyodide_kernel.constants import (
    PYODIDE_CDN_URL,
    PYODIDE_PYTHON_VERSION,
    PYODIDE_VERSION,
)
from packaging.utils import canonicalize_name, parse_wheel_filename

from minimax_lab.handout import PACKAGE

ARCHIVE = f"https://registry.npmjs.org/pyodide/-/pyodide-{PYODIDE_VERSION}.tgz"
CORE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
# These come in Pyodide's versions, with all that it says they need.
FROM_LOCK = ["micropip", "ipython", "cloudpickle", "tqdm", "typing-extensions"]
# These come alone, in the versions installed here, so that the widgets match their scripts.
AS_INSTALLED = ["anywidget", "comm", "ipywidgets", "networkx", "psygnal"]
# Files of other people's wheels that a kernel never reads.
UNUSED = re.compile(
    r"\.data/|/RECORD$|/(labextension|nbextension|tests|testing/plugin|sphinxext)/"
    r"|IPython/terminal/(?!(pt_inputhooks/)?(__init__|embed)\.py)"
    r"|pygments/styles/(?!(__init__|_mapping|default|monokai|pastie|gruvbox)\.py)"
    r"|pygments/lexers/(?!(__init__|_mapping|python|special)\.py)"
    r"|pygments/formatters/(?!(__init__|_mapping|html|terminal|terminal256)\.py)"
)
# `import IPython` would spend seconds on loading its terminal, for the sake of this one function.
REPLACED = {"IPython/terminal/embed.py": "embed = None\n"}
TERMINAL_ONLY = {"prompt-toolkit", "wcwidth"}
IPYTHON_CONFIG = 'c.InteractiveShellApp.extensions = ["minimax_lab.website.kernel"]\n'

Packages = dict[str, dict[str, Any]]  # Pyodide's lock file, by name


def assemble_python(folder: Path, notify: Callable[[str], None]) -> dict[str, Any]:
    """Fill `folder`, and return the kernel's settings for it."""
    folder.mkdir(parents=True)
    lock = _fetch_pyodide(folder)
    packages: Packages = lock["packages"]
    for package in packages.values():
        package["file_name"] = f"{PYODIDE_CDN_URL}/{package['file_name']}"
    names = _with_dependencies(FROM_LOCK, packages) - TERMINAL_ONLY
    versions = {name: packages[name]["version"] for name in names}
    versions |= {name: version(name) for name in AS_INSTALLED}
    served: Packages = {}
    with TemporaryDirectory() as scratch:
        _fetch_wheels(versions, Path(scratch))
        for wheel in Path(scratch).glob("*.whl"):
            _trim(wheel)
        # This package keeps its source, which the explorer and the lessons show.
        at_start = [path for path in Path(scratch).iterdir() if "networkx" not in path.name]
        _compile([folder / "python_stdlib.zip", *at_start], folder, notify)
        _write_own_wheel(Path(scratch))
        for wheel in sorted(Path(scratch).glob("*.whl")):
            name, number, *_ = parse_wheel_filename(wheel.name)
            entry = {"name": name, "version": str(number), "imports": [], "depends": []}
            entry |= {"install_dir": "site", "package_type": "package"}
            served[name] = entry | _serve(wheel, folder)
    # The kernel insists on a package of this name. Without it, Tab still completes what exists.
    served["jedi"] = served["six"] | {"name": "jedi"}
    packages.update(served)
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    # A browser's cached lock would name the wheels of an earlier site.
    lock_url = f"./static/pyodide/pyodide-lock.json?{_sha256(folder / 'pyodide-lock.json')[:12]}"
    preloaded = [name for name in served if name != "networkx"]  # See kernel.py.
    return {"loadPyodideOptions": {"packages": preloaded, "lockFileURL": lock_url}}


def run(what: str, command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        last_lines = (done.stdout + done.stderr).splitlines()[-15:]
        raise ValueError("\n".join([f"{what} failed. It ended:", *last_lines]))


def _fetch_pyodide(folder: Path) -> Any:
    """Unpack the interpreter into `folder`, and return its lock file."""
    try:
        with urllib.request.urlopen(ARCHIVE, timeout=120) as reply:
            content = io.BytesIO(reply.read())
    except OSError as error:
        raise ValueError(f"Building needs the network, to fetch {ARCHIVE}: {error}") from None
    with tarfile.open(fileobj=content) as archive:
        for name in [*CORE, "pyodide-lock.json"]:
            member = archive.extractfile(f"package/{name}")
            assert member is not None
            (folder / name).write_bytes(member.read())
    return json.loads((folder / "pyodide-lock.json").read_bytes())


def _with_dependencies(names: list[str], packages: Packages) -> set[str]:
    found = set()
    for name in map(canonicalize_name, names):
        found |= {str(name), *_with_dependencies(packages[name]["depends"], packages)}
    return found


def _fetch_wheels(versions: dict[str, str], folder: Path) -> None:
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--platform=any"]
    command += ["--only-binary=:all:", f"--python-version={PYODIDE_PYTHON_VERSION}"]
    run("pip", command + [f"{name}=={number}" for name, number in versions.items()], folder)


def _trim(wheel: Path) -> None:
    original = zipfile.ZipFile(io.BytesIO(wheel.read_bytes()))
    with zipfile.ZipFile(wheel, "w") as trimmed:
        for member in original.infolist():
            if not UNUSED.search(member.filename):
                trimmed.writestr(member, REPLACED.get(member.filename) or original.read(member))


def _compile(archives: list[Path], pyodide: Path, notify: Callable[[str], None]) -> None:
    """Compiling is most of what a browser would do while it starts Python."""
    node, script = shutil.which("node"), Path(__file__).with_name("bytecode.mjs")
    try:
        if node is None:
            raise ValueError("Node.js is not on the path.")
        run("Node.js", [node, str(script), str(pyodide), *map(str, archives)], pyodide)
    except ValueError as error:
        notify(f"{error}\nThe site will work without it, but take longer to start.")


def _write_own_wheel(folder: Path) -> None:
    """The package without its copy of the course, which has the labs' solutions, or its grader."""
    number = version("minimax-lab")
    stem = f"minimax_lab-{number}"
    with zipfile.ZipFile(folder / f"{stem}-py3-none-any.whl", "w", zipfile.ZIP_DEFLATED) as wheel:
        for path in sorted(PACKAGE.rglob("*.*")):
            inside = path.relative_to(PACKAGE)
            if path.is_file() and not {"course", "autograde", "__pycache__"} & set(inside.parts):
                wheel.writestr(f"minimax_lab/{inside.as_posix()}", path.read_bytes())
        metadata = f"Metadata-Version: 2.1\nName: minimax-lab\nVersion: {number}\n"
        wheel.writestr(f"{stem}.dist-info/METADATA", metadata)
        wheel.writestr(f"{stem}.data/data/etc/ipython/ipython_config.py", IPYTHON_CONFIG)


def _serve(wheel: Path, folder: Path) -> dict[str, str]:
    """Copy `wheel` to a path that changes with its content, and return that part of its entry."""
    digest = _sha256(wheel)
    target = folder / digest[:12] / wheel.name
    target.parent.mkdir()
    target.write_bytes(wheel.read_bytes())
    return {"file_name": target.relative_to(folder).as_posix(), "sha256": digest}


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
