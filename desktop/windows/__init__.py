"""Builds the Windows zip on Linux, and tries it under Wine."""

from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
BUILD = CHECKOUT / "build" / "windows"
RUNTIME = BUILD / "runtime"  # Windows' Python as conda-forge has it, before any pruning.
TOOLS = BUILD / "tools"  # uv, and a Python for this machine that writes the same bytecode.
FOLDER = BUILD / "Brawlboard"  # What the zip holds.
ZIP = CHECKOUT / "dist" / "Brawlboard-for-Windows.zip"
LAUNCHER = "Start Brawlboard.bat"
PYTHON_VERSION = "3.12"
