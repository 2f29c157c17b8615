// Finds a notation table's symbols in a formula, by comparing MathML trees. Spelling does not
// matter: \frac{\partial L}{\partial w} is \partial L/\partial w, and x_j^2 contains x_i.

const WRAPPERS = new Set(["math", "mrow", "inferredMrow", "TeXAtom", "mstyle", "mpadded"]);
const INDEX = /_\{[ijkt\d,+−]+\}/g;
const INVISIBLE = /[\u2061-\u2064\s]/g;

// A text that is the same for every way of writing one expression.
function spell(node) {
  if (!node || node.kind === "mspace") return "";
  if (node.isToken) {
    const variant = node.attributes.getExplicit("mathvariant") ?? "";
    return (variant.startsWith("bold") ? "*" : "") + node.getText().replace(INVISIBLE, "");
  }
  const parts = node.childNodes.map(spell);
  if (WRAPPERS.has(node.kind)) return parts.join("");
  if (node.kind === "mfrac") return parts.join("/");
  if (node.isKind("msubsup")) {
    const [sub, sup] = [parts[node.sub], parts[node.sup]];
    const has = (script) => node.kind === "msubsup" || node.kind === script;
    return parts[0] + (has("msub") ? `_{${sub}}` : "") + (has("msup") ? `^{${sup}}` : "");
  }
  return `${node.kind}(${parts.join(",")})`;
}

// Maps each spelling to its row. A row for x_i also stands for x and x_j, unless they have rows.
function symbolTable(rows) {
  const exact = new Map();
  const loose = new Map();
  rows.forEach((trees, row) => {
    for (const spelling of trees.flatMap((tree) => spell(tree).split(/,(?![^{(]*[})])/))) {
      const bare = spelling.replace(INDEX, "");
      if (!exact.has(spelling)) exact.set(spelling, row);
      if (!loose.has(bare)) loose.set(bare, row);
    }
  });
  return (spelling) => {
    const bare = spelling.replace(INDEX, "");
    return exact.get(spelling) ?? exact.get(bare) ?? loose.get(bare);
  };
}

function mark(nodes, row) {
  for (const node of nodes) node.attributes.set("data-symbol", String(row));
}

// Marks the longest runs of neighbours that spell a symbol, and looks inside the rest.
function markRuns(nodes, rowOf) {
  const spellings = nodes.map(spell);
  const rowOfRun = (start, end) =>
    spellings[start] && spellings[end - 1]
      ? rowOf(spellings.slice(start, end).join(""))
      : undefined;
  for (let start = 0; start < nodes.length; ) {
    let end = Math.min(nodes.length, start + 12);
    while (end > start && rowOfRun(start, end) === undefined) end--;
    if (end > start) mark(nodes.slice(start, end), rowOfRun(start, end));
    else markSymbols(nodes[start], rowOf);
    start = Math.max(end, start + 1);
  }
}

// Gives each node that shows a symbol the attribute data-symbol, with the number of its row.
function markSymbols(node, rowOf) {
  if (node.isToken) return;
  const children = node.childNodes.filter(Boolean);
  if (WRAPPERS.has(node.kind)) return markRuns(children, rowOf);
  // An accent or a subscript makes another symbol: neither \hat y nor y_\text{max} is y.
  if (node.kind === "msubsup") {
    const row = rowOf(`${spell(children[0])}_{${spell(children[1])}}`);
    if (row !== undefined) mark(children.splice(0, 2), row);
  }
  const isAccent = node.kind === "mover" && children[1].coreMO().attributes.get("accent");
  if ((isAccent || node.kind === "msub") && /^\*?.$/u.test(spell(children[0]))) children.shift();
  for (const child of children) markRuns([child], rowOf);
}

module.exports = { markSymbols, symbolTable };
