// The contents menu, the outline's current section, and the copy buttons.

// An interface phrase, in the page's language.
const say = (english) => JSON.parse(document.querySelector("meta[name=phrases]").content)[english];

(() => {
  const menu = document.querySelector(".menu");
  addEventListener("click", ({ target }) => {
    if (target.closest(".menu")) menu.ariaExpanded = menu.ariaExpanded !== "true";
    else if (!target.closest("#contents") || target.closest("a")) menu.ariaExpanded = false;
  });
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape") menu.ariaExpanded = false;
  });
  const contents = document.getElementById("contents");
  const current = contents.querySelector("[aria-current]");
  if (current?.offsetTop > contents.clientHeight * 0.7) contents.scrollTop = current.offsetTop - 100;

  const links = [...contents.querySelectorAll(".outline a")];
  const headings = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));
  function markSection() {
    const reached = headings.findLastIndex((heading) => heading.getBoundingClientRect().top < 160);
    links.forEach((link, index) => (link.ariaCurrent = index === reached ? "location" : null));
  }
  addEventListener("scroll", markSection, { passive: true });
  markSection();

  // Rows leave out the blank lines between them, so one is put back.
  function textOf(box) {
    const lines = [...box.querySelectorAll(".line")];
    if (lines.length === 0) return box.querySelector("kbd, code, pre").textContent.trimEnd();
    const follows = (index) => lines[index].parentNode === (lines[index - 1] ?? lines[0]).parentNode;
    return lines.map((line, index) => (follows(index) ? "" : "\n") + line.textContent).join("");
  }

  for (const box of document.querySelectorAll(".copyable")) {
    const button = Object.assign(document.createElement("button"), { className: "copy", textContent: say("Copy") });
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(textOf(box));
      button.textContent = say("Copied");
      setTimeout(() => (button.textContent = say("Copy")), 1500);
    });
    (box.querySelector(".label") ?? box).append(button);
  }
})();
