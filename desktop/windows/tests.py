"""`make test-windows`: the tests that need no browser, under Wine, on the zip's own Python."""

import shutil
import subprocess
import sys

from desktop.windows import BUILD, CHECKOUT
from desktop.windows.build import compile_bytecode, copy_python, install_for_windows
from desktop.windows.wine import new_wine

PYTHON = BUILD / "testing"
# Wine 8 lacks CopyFile2, and shutil has another way where it is missing. Only tests copy so.
PYTEST = "import _winapi, sys, pytest; del _winapi.CopyFile2; sys.exit(pytest.main())"
NO_BROWSERS = ("--ignore=tests/browser", "--ignore=tests/engines")


def main() -> None:
    with new_wine() as wine:
        shutil.rmtree(PYTHON, ignore_errors=True)
        copy_python(PYTHON, first_in_path=[wine.windows_path(CHECKOUT)])
        install_for_windows(PYTHON, "fast,dev")
        compile_bytecode(PYTHON)
        command = (PYTHON / "python.exe", "-c", PYTEST, *NO_BROWSERS, *sys.argv[1:])
        # Through pipes, since Python under Wine cannot start with a Linux file as its output.
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with wine.start(*command, cwd=CHECKOUT, **pipes) as tests:
            subprocess.Popen(["cat"], stdin=tests.stdout)
    sys.exit(tests.returncode)


if __name__ == "__main__":
    main()
