"""`make windows`: one zip with Python, Brawlboard and a launcher. Needs only micromamba."""

import json
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Sequence
from pathlib import Path

from desktop.windows import (
    CHECKOUT,
    FOLDER,
    LAUNCHER,
    PYTHON_VERSION,
    RUNTIME,
    TOOLS,
    ZIP,
)
from desktop.windows.licences import gather_licences

PYTHON = FOLDER / "python"
PACKAGES = PYTHON / "Lib" / "site-packages"
DLL_NAME = f"python{PYTHON_VERSION.replace('.', '')}"

# Windows 10 and later have the Universal C Runtime, but not always Visual C++'s own.
FROM_THE_RUNTIME = (
    *("python.exe", "python3*.dll", "zlib.dll", "DLLs", "Lib"),
    *("vcruntime140*.dll", "msvcp140*.dll", "vcomp140.dll"),
)
# Outside a conda environment, Python's modules find these only if they lie beside them.
LIBRARIES = ("ffi-*", "libbz2", "libcrypto-*", "libexpat", "liblzma", "libssl-*", "sqlite3")
# Explorer unpacks a zip slowly, and file by file.
UNUSED = (
    *("DLLs/_test*", "DLLs/_ctypes_test.pyd", "DLLs/_tkinter.pyd", "DLLs/xx*"),
    *("Lib/test", "Lib/idlelib", "Lib/tkinter", "Lib/turtle*", "Lib/lib2to3", "Lib/ensurepip"),
    *("Lib/site-packages/bin", "Lib/site-packages/.lock", "Lib/site-packages/*/direct_url.json"),
    *("Lib/site-packages/numba/**/tests", "Lib/site-packages/numpy/**/tests"),
    *("Lib/site-packages/django/contrib/gis", "Lib/site-packages/django/contrib/admin/static"),
    *("**/*.pyi", "**/*.lib", "**/__pycache__"),
)


def main() -> None:
    if not shutil.which("micromamba"):
        sys.exit("This needs micromamba on the PATH, which fetches Python for Windows.")
    print("Fetching Python.", flush=True)
    create_environment(TOOLS, "uv")
    create_environment(RUNTIME, "--platform", "win-64")
    shutil.rmtree(FOLDER, ignore_errors=True)
    copy_python(PYTHON)
    print("Installing Brawlboard.", flush=True)
    install_for_windows(PYTHON, "fast")
    prune()
    print("Compiling and packing.", flush=True)
    compile_bytecode(PYTHON)
    for name in (LAUNCHER, "Read me.txt"):
        text = Path(__file__).with_name(name).read_text(encoding="ascii")
        (FOLDER / name).write_text(text, encoding="ascii", newline="\r\n")
    conda_packages = [json.loads(file.read_bytes()) for file in RUNTIME.glob("conda-meta/*.json")]
    gather_licences(FOLDER, conda_packages, PACKAGES)
    files = pack()
    print(f"{ZIP}: {files:,} files, {ZIP.stat().st_size / 1e6:.0f} MB.")


def run(*command: object) -> None:
    if subprocess.run(list(map(str, command)), cwd=CHECKOUT).returncode:
        sys.exit(f"{Path(str(command[0])).name} failed, as it says above.")


def create_environment(folder: Path, *extras: str) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    run(
        *("micromamba", "create", "--yes", "--quiet", "--prefix", folder, "--override-channels"),
        *("--channel", "conda-forge", f"python={PYTHON_VERSION}", *extras),
    )


def copy_python(python: Path, first_in_path: Sequence[str] = ()) -> None:
    python.mkdir(parents=True)
    for source in (path for pattern in FROM_THE_RUNTIME for path in RUNTIME.glob(pattern)):
        (shutil.copytree if source.is_dir() else shutil.copy)(source, python / source.name)
    for pattern in LIBRARIES:
        [library] = RUNTIME.glob(f"Library/bin/{pattern}.dll")
        shutil.copy(library, python / "DLLs")
    # With this file, Python heeds neither the registry nor PYTHONPATH, which another may have set.
    path = "\n".join([*first_in_path, "DLLs", "Lib", r"Lib\site-packages"])
    (python / f"{DLL_NAME}._pth").write_text(path, encoding="utf-8")


def install_for_windows(python: Path, extras: str) -> None:
    """With uv, since pip would choose dependencies for the machine that it runs on."""
    run(
        *(TOOLS / "bin/uv", "pip", "install", "--quiet", "--python", TOOLS / "bin/python"),
        *("--python-platform", "x86_64-pc-windows-msvc", "--target", python / "Lib/site-packages"),
        *("--link-mode", "copy", "--refresh-package", "brawlboard"),
        *("--constraint", "requirements.txt", f".[{extras}]"),
    )


def prune() -> None:
    unused = [path for pattern in UNUSED for path in PYTHON.glob(pattern)]
    languages = PACKAGES.glob("**/locale/*/LC_MESSAGES")
    unused += [folder for folder in languages if folder.parent.name != "en"]
    for path in unused:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def compile_bytecode(python: Path) -> None:
    """Unchecked, since unpacking shifts each file's time, and all would be compiled again."""
    run(
        *(TOOLS / "bin/python", "-W", "ignore", "-m", "compileall", "-q", "-j", "0"),
        *("--invalidation-mode", "unchecked-hash", "-s", python, python / "Lib"),
    )


def pack() -> int:
    """With no folder at the top, since Extract All makes one."""
    files = sorted(path for path in FOLDER.rglob("*") if path.is_file())
    ZIP.parent.mkdir(exist_ok=True)
    # The launcher goes last, so that it cannot be clicked until all the rest is unpacked.
    files.sort(key=lambda file: file.name == LAUNCHER)
    unfinished = ZIP.with_suffix(".part")
    with zipfile.ZipFile(unfinished, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in files:
            archive.write(file, file.relative_to(FOLDER))
    unfinished.replace(ZIP)
    return len(files)


if __name__ == "__main__":
    main()
