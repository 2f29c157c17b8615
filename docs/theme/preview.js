// Pointing at a reference to an equation of this page shows the equation, which saves a scroll.
(() => {
  const preview = Object.assign(document.createElement("div"), { className: "preview", hidden: true });
  document.body.append(preview);

  for (const link of document.querySelectorAll("article .eqref:not(.tag > *)")) {
    const formula = document.querySelector(`${link.hash} .formula`);
    if (!formula) continue;
    const show = () => {
      preview.replaceChildren(formula.cloneNode(true));
      preview.hidden = false;
      preview.style.left = 0;
      const { left, top } = link.getBoundingClientRect();
      const { width, height } = preview.getBoundingClientRect();
      preview.style.left = `${Math.max(8, Math.min(left - width / 2, innerWidth - width - 24))}px`;
      preview.style.top = `${Math.max(8, top - height - 8)}px`;
    };
    for (const event of ["pointerenter", "focus"]) link.addEventListener(event, show);
    for (const event of ["pointerleave", "blur", "click"]) link.addEventListener(event, () => (preview.hidden = true));
  }
})();
