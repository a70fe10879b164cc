// The light and dark switch. This is a blocking script, so that the page never flashes the other theme.
(() => {
  const STORAGE_KEY = "brawlboard-theme";
  const root = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (systemIsDark.matches ? "dark" : "light");
  const isDark = () => (root.dataset.theme || systemTheme()) === "dark";

  // Storage throws where a browser blocks site data. The switch then lasts for one page.
  function withStorage(use) {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  }

  function showState() {
    document.querySelector("[data-theme-switch]")?.setAttribute("aria-pressed", isDark());
  }

  function switchTheme() {
    const theme = isDark() ? "light" : "dark";
    if (theme === systemTheme()) {
      delete root.dataset.theme;
      withStorage((storage) => storage.removeItem(STORAGE_KEY));
    } else {
      root.dataset.theme = theme;
      withStorage((storage) => storage.setItem(STORAGE_KEY, theme));
    }
    showState();
  }

  root.classList.add("js");
  const chosen = withStorage((storage) => storage.getItem(STORAGE_KEY));
  if (chosen) root.dataset.theme = chosen;

  document.addEventListener("DOMContentLoaded", showState);
  systemIsDark.addEventListener("change", showState);
  document.addEventListener("click", (event) => {
    if (event.target.closest("[data-theme-switch]")) switchTheme();
  });
})();
