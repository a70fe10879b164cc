"""Compiles functions with numba where it is installed, and leaves them as they are elsewhere."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def _cache_folder() -> Path:
    """Numba would miss a change to a function that it has inlined from another file."""
    here = Path(__file__).parent
    sources = b"".join(path.read_bytes() for path in sorted(here.glob("*.py")))
    return here / "__pycache__" / hashlib.sha256(sources).hexdigest()[:12]


def _load_numba() -> Any:
    try:
        import numba
    except ImportError:
        return None
    settings: Any = numba.config
    settings.CACHE_DIR = settings.CACHE_DIR or str(_cache_folder())
    return numba


_numba = _load_numba()
IS_COMPILED = _numba is not None


def compiled(function: Function) -> Function:
    if _numba is None:
        return function
    # These functions allocate nothing, and counting references would double their time.
    try:
        return cast(Function, _numba.njit(function, cache=True, _nrt=False))
    except RuntimeError:  # There is no folder that the cache could be written to.
        return cast(Function, _numba.njit(function, _nrt=False))
