"""The site behind a wifi that can be switched off, which WebDriver has no command for."""

import re
from socketserver import ThreadingMixIn
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer

from django.core.handlers.wsgi import WSGIHandler

# These run ahead of the site's own scripts.
WATCH_FOR_ERRORS = b"""
for (const name of ["error", "unhandledrejection", "securitypolicyviolation"]) {
  addEventListener(name, (event) => {
    sessionStorage.problems = `${sessionStorage.problems ?? ""}${location.pathname}: ${name} `
      + `${event.message ?? event.reason ?? event.violatedDirective}; `;
  });
}
"""
# No Safari 15.0 runs on Linux, so today's WebKit is made to forget what came later.
FORGET_SINCE_SAFARI_15 = b"""
Object.defineProperty(SubmitEvent.prototype, "submitter", { get: () => null });
for (const [owner, names] of [
  [Array.prototype, "at findLast findLastIndex toReversed toSorted toSpliced with"],
  [String.prototype, "at"],
  [Object, "hasOwn groupBy"],
  [Promise, "withResolvers"],
  [AbortSignal, "timeout any"],
  [URL, "canParse parse"],
  [URLSearchParams.prototype, "size"],
  [Crypto.prototype, "randomUUID"],
  [Element.prototype, "checkVisibility"],
  [HTMLElement.prototype, "inert showPopover"],
  [HTMLFormElement.prototype, "requestSubmit"],
  [window, "structuredClone BroadcastChannel HTMLDialogElement Iterator"],
]) names.split(" ").forEach((name) => delete owner[name]);
performance.getEntriesByType = () => [];
"""
CSS_SINCE_SAFARI_15 = re.compile(rb"(?<=:)has(?=\()|focus-visible|anywhere|(?<=\d)dvh|color-mix")
FIRST_SCRIPT = "/static/js/site.js"


class Venue(ThreadingMixIn, WSGIServer):
    has_wifi = True
    cookie = ""  # To sign in a browser that cannot be driven.

    def __init__(self, *, is_safari_15):
        super().__init__(("127.0.0.1", 0), QuietHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.is_safari_15, self.site, self.failures = is_safari_15, WSGIHandler(), []
        self.set_app(self.serve)

    def verify_request(self, request, client_address):
        return self.has_wifi

    def handle_error(self, request, client_address):
        """A browser may hang up, or open a connection that it never uses."""

    def serve(self, environ, start_response):
        if not self.has_wifi:  # On a connection that was opened ahead of need.
            raise ConnectionAbortedError
        path = environ["PATH_INFO"]
        if self.cookie:
            environ["HTTP_COOKIE"] = self.cookie
        del environ["wsgi.file_wrapper"]  # So that a file too comes as a response.
        response = self.site(environ, lambda status, headers: None)
        try:
            body = self._as_the_browser_reads(path, b"".join(response))
        finally:
            response.close()
        if response.status_code == 500 or (response.status_code == 404 and "/static/" in path):
            self.failures.append(f"{response.status_code} {path}")
        headers = [each for each in response.items() if each[0] != "Content-Length"]
        headers += [("Set-Cookie", each.OutputString()) for each in response.cookies.values()]
        start_response(f"{response.status_code} {response.reason_phrase}", headers)
        return [body]

    def _as_the_browser_reads(self, path, body):
        if path == FIRST_SCRIPT:
            return WATCH_FOR_ERRORS + FORGET_SINCE_SAFARI_15 * self.is_safari_15 + body
        if self.is_safari_15 and path.endswith(".css"):
            return CSS_SINCE_SAFARI_15.sub(b"unknown", body)
        return body


class QuietHandler(WSGIRequestHandler):
    timeout = 3

    def log_message(self, *arguments):
        pass
