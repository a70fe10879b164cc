"""Prints a page to a PDF with WebKit, whose WebDriver cannot. Runs under Debian's own Python.

Like Safari, it takes the paper and the margins from the printer, and none from the page.
Each line of its input is a job, in JSON, and it answers each with an empty line."""

import json
import sys

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("WebKit2", "4.1")
from gi.repository import Gtk, WebKit2  # noqa: E402


def print_to_file(view, file, millimetres, margins):
    setup, settings = Gtk.PageSetup(), Gtk.PrintSettings()
    setup.set_paper_size(Gtk.PaperSize.new_custom("", "", *millimetres, Gtk.Unit.MM))
    for side, inches in zip(("top", "right", "bottom", "left"), margins, strict=True):
        getattr(setup, f"set_{side}_margin")(inches, Gtk.Unit.INCH)
    settings.set_printer("Print to File")
    settings.set(Gtk.PRINT_SETTINGS_OUTPUT_URI, f"file://{file}")
    operation = WebKit2.PrintOperation(web_view=view, page_setup=setup, print_settings=settings)
    operation.connect("finished", Gtk.main_quit)
    operation.print_()
    Gtk.main()


view, window = WebKit2.WebView(), Gtk.OffscreenWindow(default_width=1280, default_height=800)
view.connect(
    "load-changed", lambda _, event: event == WebKit2.LoadEvent.FINISHED and Gtk.main_quit()
)
window.add(view)
window.show_all()
for job in map(json.loads, sys.stdin):
    view.load_uri(job.pop("url"))
    Gtk.main()
    print_to_file(view, **job)
    print(flush=True)
