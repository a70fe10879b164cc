#!/bin/sh
# Double-click this on a Mac. It installs what it needs in this folder, and opens the browser.
cd "$(dirname "$0")" || exit

sh desktop/set-up product --meanwhile fast && .venv/bin/python manage.py serve --open "$@"
status=$?

if [ $status != 0 ] && [ -t 0 ]; then
    if [ $status = 3 ] && [ "$(uname)" = Darwin ]; then
        open https://www.python.org/downloads/macos/
    fi
    # Some terminals close at once, with the reason unread.
    printf '\nPress Enter to close. '
    read -r _
fi
exit $status
