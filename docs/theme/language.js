// The language switch keeps the reader's place. Both editions have the same blocks in the same
// order, so a place is a block's number plus how far down that block the reading line falls.
(() => {
  const blocks = [...document.querySelectorAll("article > *, article :is(li, tr, .row, .line)")];
  const readingLine = () => innerHeight / 4;

  function currentPlace() {
    const index = blocks.findLastIndex(
      (block) => block.checkVisibility() && block.getBoundingClientRect().top <= readingLine(),
    );
    if (index < 0 || scrollY === 0) return null;
    const { top, height } = blocks[index].getBoundingClientRect();
    return index + Math.min((readingLine() - top) / height, 0.99);
  }

  function goTo(place) {
    const block = blocks[Math.floor(place)];
    if (!block) return;
    for (const fold of document.querySelectorAll("article details")) {
      fold.open ||= fold !== block && fold.contains(block);
    }
    const { top, height } = block.getBoundingClientRect();
    scrollBy(0, top + (place % 1) * height - readingLine());
  }

  const link = document.querySelector(".language");
  for (const event of ["pointerdown", "click"]) {
    link.addEventListener(event, () => {
      const place = currentPlace();
      link.search = place === null ? "" : `at=${place.toFixed(2)}`;
    });
  }

  const place = new URLSearchParams(location.search).get("at");
  if (place !== null) {
    addEventListener("load", () => document.fonts.ready.then(() => goTo(Number(place))));
    history.replaceState(null, "", location.pathname);
  }
})();
