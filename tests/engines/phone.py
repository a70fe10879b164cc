"""What a player does with a page. Each step waits until it can be done."""

from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_SECONDS = 60
# The first that is showing, once the page's scripts have run.
FIND = """const [selector, text] = arguments;
return document.readyState !== "complete" ? null : [...document.querySelectorAll(selector)].find(
  (each) => each.getClientRects().length && each.innerText.includes(text)) ?? null;"""


class Phone:
    def __init__(self, driver, venue):
        self.driver, self.venue = driver, venue

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, holds, what):
        """A page that is being replaced makes any command fail, so that too is waited out."""
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1, [WebDriverException])
        try:
            return wait.until(lambda driver: holds())
        except WebDriverException:
            page = self.run("return [location.href, document.body.innerText]")
            raise AssertionError(f"Waited in vain for {what}. The page: {page}") from None

    def open(self, path):
        self.driver.get(self.venue.url + path)
        self.sees("")  # WebKit answers before the scripts have arrived.

    def sees(self, text, within="body"):
        return self.until(lambda: self.run(FIND, within, text), f"“{text}” in {within}")

    def sees_no(self, text):
        self.until(lambda: self.run(FIND, "body", "") and not self.run(FIND, "body", text), text)

    def tap(self, selector, text=""):
        def tapped():
            if not (control := self.run(FIND, selector, text)) or not control.is_enabled():
                return False
            self.run("arguments[0].scrollIntoView({block: 'center'})", control)
            control.click()
            return True

        self.until(tapped, f"a tap on {selector} {text}")

    def press(self, text):
        self.tap("button", text)

    def type(self, selector, keys):
        self.sees("", selector).send_keys(keys)

    def report(self, badge, marks):
        self.sees("", "#opponent")
        self.driver.find_elements(By.CSS_SELECTOR, f"#opponent [value='#{badge}']")[0].click()
        for number, letter in enumerate(marks, 1):
            self.tap(f"[name=mark{number}][value={letter}]")
        self.press("Send")

    def looks_different_once_tapped(self, selector):
        """For a control that is hidden behind its label."""
        look = """const input = document.querySelector(arguments[0]);
        return [input, input.parentElement].map(each => getComputedStyle(each))
          .map((style) => style.opacity === "0" ? "" : style.borderTop).join();"""
        self.sees("", selector)
        before = self.run(look, selector)
        self.tap(selector)
        return self.run(look, selector) != before
