"""Says plainly whether each target was met, and makes that the exit status."""

import os
from typing import NoReturn


class Verdicts:
    def __init__(self, title: str) -> None:
        self._all_met = True
        print(f"{title}\nCores: {os.cpu_count()}. Load average at the start: {_load()}", flush=True)

    def judge(self, met: bool, measured: str, *, target: str) -> None:
        self._all_met &= met
        print(f"{'MET   ' if met else 'MISSED'}  {measured} (target: {target})", flush=True)

    def note(self, measured: str) -> None:
        print(f"        {measured}", flush=True)

    def exit(self) -> NoReturn:
        raise SystemExit(0 if self._all_met else 1)


def _load() -> str:
    return f"{os.getloadavg()[0]:.1f}"
