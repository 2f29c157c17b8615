// Light or dark. This runs before the page is drawn, so that it never flashes the wrong colours.
(() => {
  const root = document.documentElement;
  const isDark = () =>
    root.dataset.colours ? root.dataset.colours === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  // A browser may refuse storage to a file. The choice then lasts for one page.
  const withStorage = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };

  const chosen = withStorage((storage) => storage.getItem("lsq-colours"));
  if (chosen) root.dataset.colours = chosen;

  addEventListener("DOMContentLoaded", () => {
    const button = document.querySelector(".colours");
    button.ariaPressed = isDark();
    button.addEventListener("click", () => {
      root.dataset.colours = isDark() ? "light" : "dark";
      button.ariaPressed = isDark();
      withStorage((storage) => storage.setItem("lsq-colours", root.dataset.colours));
    });
  });
})();
