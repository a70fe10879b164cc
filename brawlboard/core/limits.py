"""Limits on size and rate, each well above real use. docs/limits.md explains them."""

MEGABYTE = 1024 * 1024

MAX_BODY_BYTES = 1 * MEGABYTE
MAX_FORM_FIELDS = 25_000
MAX_STALLED_SECONDS = 30  # In the middle of a body.
MAX_DISCARDED_BYTES = 200 * MEGABYTE  # Of a body that has been refused already.

MAX_FILE_BYTES = 20 * MEGABYTE
MAX_UPLOAD_BYTES = MAX_FILE_BYTES + 64 * 1024  # The file, and the form around it.
MAX_FILE_ROWS = 200_000
MAX_FILE_LINES = 2 * MAX_FILE_ROWS  # With the blank rows among them, but not those at the end.
MAX_FILE_COLUMNS = 200
MAX_UNZIPPED_BYTES = 200 * MEGABYTE
MAX_WORKBOOK_STRINGS = 500_000
MAX_WORKBOOK_TAGS = 500_000  # In one stretch that is neither rows nor strings, such as styles.

MAX_ARCHIVE_UPLOAD_BYTES = 100 * MEGABYTE  # At the desk. The command takes a file of any size.
MAX_ARCHIVE_ROW_LENGTH = 32_000_000  # Twice the longest game record.

MAX_IMAGE_BYTES = 10 * MEGABYTE
MAX_IMAGE_PIXELS = 50_000_000
# A camera's JPEG is unpacked at an eighth of its width, so it costs little.
MAX_PHOTO_BYTES = 40 * MEGABYTE
MAX_PHOTO_PIXELS = 120_000_000

MAX_PLAYERS = 20_000
MAX_STAGES = 10
MAX_ANNOUNCEMENTS = 20
MAX_STAFF_TOKENS = 50  # For each account.

MAX_LOGIN_FAILURES = 10
LOGIN_PAUSE_MINUTES = 5
WRONG_CODE_SECONDS = 60
MAX_WRONG_CODES = 10
MAX_WRONG_CODES_AN_ADDRESS = 300
MAX_WRONG_BADGE_CODES = 30

# A whole venue shares one address, so this is far more than a hall full of people can play.
CASUAL_GAMES_AN_HOUR = 600
HINTS_A_MINUTE = 30
WRITES_A_MINUTE = 600
GAMES_AN_HOUR = 30  # That one player may start.
JOINS_IN_TEN_MINUTES = 1000  # From one address, which may be the whole venue's.

MAX_CACHED_PAGES = 2_000
MAX_CACHED_BYTES = 64 * MEGABYTE

# For each worker, which takes 4,096 connections. A page that gets no stream polls instead.
MAX_STREAMS = 2_000
MAX_STREAMS_A_LISTENER = 4
