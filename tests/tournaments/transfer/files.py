import io
import json
from pathlib import Path

from tournaments.transfer.services import export_event, restore_event

SAMPLES = Path(__file__).parent / "samples"


def exported(event):
    file = io.BytesIO()
    export_event(event=event, file=file)
    return file.getvalue()


def restored(content, slug="copy", **options):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return restore_event(file=io.BytesIO(content), slug=slug, **options).event


def sample(name):
    return json.loads((SAMPLES / f"1-{name}.json").read_bytes())
