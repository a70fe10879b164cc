#!/bin/sh
# Double-click this on Linux, or right-click it and choose Run as a Program.
launcher="$(cd "$(dirname "$0")" && pwd)/Start Brawlboard.command"

# Some file managers give it no window, and the server would then run unseen.
if [ ! -t 1 ] && [ -n "${DISPLAY-}${WAYLAND_DISPLAY-}" ]; then
    for terminal in xdg-terminal-exec "gnome-terminal --" "ptyxis --" "konsole -e" \
        "xfce4-terminal -x" "mate-terminal -x" "x-terminal-emulator -e" "xterm -e"; do
        if command -v "${terminal% *}" >/dev/null; then
            exec $terminal sh "$launcher" "$@"
        fi
    done
fi
exec sh "$launcher" "$@"
