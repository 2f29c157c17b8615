// Search. It matches substrings, not words, so Chinese needs no spaces.
(() => {
  const MOST_RESULTS = 30;
  const dialog = document.querySelector("dialog.search");
  const input = dialog.querySelector("input");
  const list = dialog.querySelector("ol");
  let records = null;
  let requested = false;

  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  // The index is large, so it is loaded only when it is wanted.
  function open() {
    dialog.showModal();
    input.select();
    if (requested) return;
    requested = true;
    const script = Object.assign(element("script"), { src: "search-index.js" });
    script.addEventListener("load", () => {
      records = window.searchIndex.map((record) => ({
        ...record,
        heading: record.title.toLowerCase(),
        body: record.text.toLowerCase(),
      }));
      show();
    });
    document.head.append(script);
  }

  // A heading counts for more than the text, a phrase for more than its words, and a chapter most.
  function score({ url, heading, body }, terms) {
    if (!terms.every((term) => heading.includes(term) || body.includes(term))) return 0;
    const worth = (text) => 6 * heading.includes(text) + Math.min(body.split(text).length - 1, 4);
    const phrase = terms.join(" ");
    const isName = heading === phrase || heading.endsWith(`::${phrase}`);
    const total = terms.reduce((sum, term) => sum + worth(term), 4 * worth(phrase));
    return 100 * isName + total * (/^\d/.test(url) ? 2 : url.startsWith("reference-") ? 0.5 : 1);
  }

  function marked(text, terms) {
    const pattern = terms.map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
    return text.split(new RegExp(`(${pattern})`, "i")).map((part, i) => (i % 2 ? element("mark", part) : part));
  }

  function result({ url, page, title, text, body }, terms) {
    const phrase = terms.join(" ");
    const start = Math.max(0, body.indexOf(body.includes(phrase) ? phrase : terms[0]) - 40);
    const excerpt = (start ? "…" : "") + text.slice(start, start + 150) + (text.length > start + 150 ? "…" : "");
    const link = element("a", element("b", title), element("small", page === title ? "" : page));
    link.append(element("p", ...marked(excerpt, terms)));
    link.href = url;
    return element("li", link);
  }

  function show() {
    const terms = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    if (!records || terms.length === 0) return list.replaceChildren();
    const found = records
      .map((record) => [score(record, terms), record])
      .filter(([points]) => points > 0)
      .sort(([a], [b]) => b - a)
      .slice(0, MOST_RESULTS)
      .map(([, record]) => result(record, terms));
    list.replaceChildren(...(found.length ? found : [element("li", element("p", say("Nothing matches.")))]));
  }

  input.addEventListener("input", show);
  document.querySelector(".find").addEventListener("click", open);
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target.closest("a")) dialog.close();
  });
  dialog.addEventListener("keydown", (event) => {
    if (event.isComposing) return; // The keys belong to an input method, such as pinyin.
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
    else if (event.key === "Enter" && event.target === input) stops[1]?.click();
    else if (event.key === "Escape") dialog.close();
    else return;
    event.preventDefault();
  });
  addEventListener("keydown", (event) => {
    const wanted = event.key === "/" || (event.key === "k" && (event.ctrlKey || event.metaKey));
    if (!wanted || dialog.open || event.target.closest("input, textarea, select")) return;
    event.preventDefault();
    open();
  });
})();
