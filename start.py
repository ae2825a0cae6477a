"""Set up Minimax Lab in .venv, then use it.

python start.py          open the course in JupyterLab (options go to JupyterLab)
python start.py test     run the tests (further arguments go to pytest)
python start.py refresh  run the notebooks, or those named, and save their outputs
"""

import hashlib
import os
import shutil
import sqlite3
import subprocess
import sys
import venv
from contextlib import closing
from pathlib import Path

# Before any annotation that an older Python would stop at.
if sys.version_info < (3, 11):  # noqa: UP036 - any Python may be handed this script
    sys.exit(f"Minimax Lab needs Python 3.11 or newer; this is {sys.version.split()[0]}.")

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
FIRST = "notebooks/00_start_here.ipynb"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PROGRESS = VENV / "minimax-lab.txt"


def set_up(*extras: str) -> None:
    """Bring .venv up to date, unless it is, or another start.py does so meanwhile."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    wanted = hashlib.sha256(recipe).hexdigest() + ",".join(extras)
    if is_installed(wanted):
        return
    # SQLite's is the standard library's one lock for every system, and it ends with its process.
    with closing(sqlite3.connect(f"{VENV}.lock", timeout=1)) as lock:
        if not acquire(lock):
            print("Waiting for another start.py to finish the set-up.", flush=True)
            while not acquire(lock):
                pass
        if not is_installed(wanted):
            install_packages(extras)
            PROGRESS.write_text(wanted)


def is_installed(wanted: str) -> bool:
    return PYTHON.exists() and PROGRESS.exists() and PROGRESS.read_text().startswith(wanted)


def acquire(lock: sqlite3.Connection) -> bool:
    """False if another process has kept the lock for a second."""
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        return error.sqlite_errorname != "SQLITE_BUSY"  # A disk without locks must not stop us.
    return True


def install_packages(extras: tuple[str, ...]) -> None:
    """Each stage is noted first, so that an interrupted one is redone."""
    progress = PROGRESS.read_text() if PROGRESS.exists() else ""
    uv = shutil.which("uv")
    if progress == "creating" or not PYTHON.exists():
        print("Making a private Python environment in .venv", flush=True)
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
        PROGRESS.write_text("creating")
    get_pip = [str(PYTHON), "-m", "ensurepip", "--default-pip"]
    if not uv and subprocess.run(get_pip, capture_output=True).returncode:
        sys.exit("This Python has no pip. Install uv, or on Debian and Ubuntu python3-venv.")
    print("Installing the course's packages. This happens once, and takes a minute.", flush=True)
    PROGRESS.write_text("installing")
    if uv:
        install, afresh = [uv, "pip", "install", "--python", str(PYTHON), "pip"], "--reinstall"
    else:
        install, afresh = [str(PYTHON), "-m", "pip", "install"], "--ignore-installed"
    if progress == "installing":
        install.append(afresh)
    for chosen in (["electives", *extras], extras):
        project = f".[{','.join(chosen)}]" if chosen else "."
        if subprocess.run([*install, "-e", project], cwd=ROOT).returncode == 0:
            break
        # Numba can be late for a new Python, and only the solver needs it.
        print("Trying again without the solver." * ("electives" in chosen), flush=True)
    else:
        sys.exit("The install failed (see above). Check the network, then run this again.")


def main(arguments: list[str]) -> int:
    task = arguments[0] if arguments else "--"
    if task == "test":
        set_up("test")
        # In their own order the browser tests come together, and share one JupyterLab a core.
        on_two_cores = ["--numprocesses=2", "--dist=loadfile", "--no-loadscope-reorder"]
        command = ["-m", "pytest", *on_two_cores, *arguments[1:]]
    elif task == "refresh":
        set_up()
        command = ["tools/refresh_notebooks.py", *arguments[1:]]
    elif task.startswith("--") and task != "--help":
        set_up()
        print("Opening JupyterLab. To stop it, press Ctrl+C twice here.", flush=True)
        command = ["-m", "jupyterlab", FIRST, *arguments]
        # JupyterLab stops at an option that is given twice.
        given = {argument.partition("=")[0] for argument in arguments}
        if given.isdisjoint(["--ip", "--ServerApp.ip"]):
            command.append("--ip=localhost")
        if given.isdisjoint(["--notebook-dir", "--ServerApp.root_dir"]):
            command.append("--ServerApp.root_dir=.")
        if given.isdisjoint(["--notebook-dir", "--ServerApp.root_dir", "--LabApp.default_url"]):
            command.append(f"--LabApp.default_url=/lab/tree/{FIRST}")  # for the printed link
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            command.append("--allow-root")
    else:
        print(__doc__)
        return 0 if task in ("-h", "--help") else 2
    process = subprocess.Popen([PYTHON, *command], cwd=ROOT)
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            continue  # The child got the Ctrl+C too, and decides for itself when to stop.


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run this again to finish the set-up.")
