"""The limits that all apps share, each well above real use. docs/limits.md explains them."""

MEGABYTE = 1024 * 1024

MAX_BODY_BYTES = 1 * MEGABYTE
MAX_FORM_FIELDS = 25_000
MAX_STALLED_SECONDS = 30  # In the middle of a body.
MAX_DISCARDED_BYTES = 200 * MEGABYTE  # Of a body that has been refused already.

MAX_FILE_BYTES = 20 * MEGABYTE
MAX_UPLOAD_BYTES = MAX_FILE_BYTES + 64 * 1024  # The file, and the form around it.
MAX_FILE_ROWS = 200_000
MAX_FILE_COLUMNS = 200
MAX_UNZIPPED_BYTES = 200 * MEGABYTE

MAX_ARCHIVE_UPLOAD_BYTES = 100 * MEGABYTE  # At the desk. The command takes a file of any size.
MAX_ARCHIVE_ROW_LENGTH = 32_000_000  # Twice the longest game record.

MAX_IMAGE_BYTES = 10 * MEGABYTE
MAX_IMAGE_PIXELS = 50_000_000

MAX_PLAYERS = 20_000

MAX_LOGIN_FAILURES = 10
LOGIN_PAUSE_MINUTES = 5

MAX_CACHED_PAGES = 2_000
MAX_CACHED_BYTES = 64 * MEGABYTE
