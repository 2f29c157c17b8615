// Lights up a symbol in every formula together with its variable in the code.
(() => {
  const keysOf = (element) => element?.closest?.("[data-symbol]")?.dataset.symbol ?? "";
  let lit = "";
  let pinned = ""; // by a click, a tap or the keyboard: it outlasts the pointer

  function light(keys) {
    if (keys === lit) return;
    lit = keys;
    const wanted = keys.split(" ").filter(Boolean);
    for (const element of document.querySelectorAll(".lit")) element.classList.remove("lit");
    for (const key of wanted) {
      for (const element of document.querySelectorAll(`[data-symbol~="${key}"]`)) element.classList.add("lit");
    }
    for (const entry of document.querySelectorAll(".legend p")) entry.hidden = !wanted.includes(entry.dataset.key);
  }

  function pin(keys) {
    pinned = keys;
    light(keys);
  }

  const article = document.querySelector("article");
  addEventListener("pointerover", ({ target, pointerType }) => {
    if (pointerType !== "touch") light(keysOf(target) || pinned);
  });
  addEventListener("click", ({ target }) => pin(keysOf(target) === pinned ? "" : keysOf(target)));
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape") pin("");
  });

  // Each display formula and block of code is one tab stop, and the arrow keys move within it.
  for (const block of article.querySelectorAll(".formula, pre.code")) {
    const symbols = [...new Set([...block.querySelectorAll("[data-symbol]")].map(keysOf))];
    if (symbols.length === 0) continue;
    block.tabIndex = 0;
    block.role = "group";
    block.ariaDescription = say("Use the arrow keys to go through the symbols.");
    block.addEventListener("focus", () => {
      if (!block.matches(":focus-visible")) return;
      pin(symbols[0]);
      block.addEventListener("blur", () => pin(""), { once: true });
    });
    block.addEventListener("keydown", (event) => {
      const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
      if (!step || event.altKey || event.metaKey) return;
      event.preventDefault();
      pin(symbols.at((symbols.indexOf(pinned) + step) % symbols.length));
    });
  }
})();
