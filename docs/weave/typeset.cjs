// Typesets formulas with MathJax, and marks the symbols of a notation table in them.
//
// Usage: node typeset.cjs MATHJAX_FOLDER
// Reads [{tex, display, symbols}], where symbols[i] lists the spellings of the table's row i.
// Writes [{svg, mathml, glyphs} or {error}], in the same order.
const fs = require("node:fs");
const path = require("node:path");
const { markSymbols, symbolTable } = require("./symbols.cjs");

const PACKAGES = ["base", "ams", "boldsymbol", "cancel", "mathtools"];

// Drops what only MathJax's own script needs. Screen readers get the MathML instead, and the
// style sheet uses --width to shrink a formula that does not fit.
function compact(svg) {
  const width = svg.match(/ width="([^"]*)"/)[1];
  return svg
    .replace(/ (data-mml-node|data-mjx-texclass|data-c|xmlns|xmlns:xlink|focusable)="[^"]*"/g, "")
    .replaceAll("xlink:href", "href")
    .replace('role="img"', 'aria-hidden="true"')
    .replace('style="', `style="--width: ${width}; `);
}

function typesetAll(MathJax, requests) {
  const { adaptor, input, output, toMML } = MathJax.startup;
  let afterParsing;
  input[0].postFilters.add(({ data }) => afterParsing(data.root));

  function treeOf(tex) {
    let tree;
    afterParsing = (root) => (tree = root);
    try {
      MathJax.tex2mml(tex);
    } catch {
      return null; // It is reported where the table itself is typeset.
    }
    return tree;
  }

  const tables = new Map();
  function tableFor(symbols) {
    const key = JSON.stringify(symbols);
    if (!tables.has(key)) {
      tables.set(key, symbolTable(symbols.map((row) => row.map(treeOf).filter(Boolean))));
    }
    return tables.get(key);
  }

  function typeset({ tex, display, symbols }) {
    const table = tableFor(symbols);
    let mathml;
    afterParsing = (root) => {
      mathml = toMML(root).replace(/\n\s*| (xmlns|data-[\w-]+)="[^"]*"/g, "");
      markSymbols(root, table);
    };
    output.fontCache.clearCache();
    const svg = compact(adaptor.innerHTML(MathJax.tex2svg(tex, { display })));
    const glyphs = {};
    for (const glyph of adaptor.childNodes(output.fontCache.getCache())) {
      glyphs[adaptor.getAttribute(glyph, "id")] = adaptor.getAttribute(glyph, "d");
    }
    return { svg, mathml, glyphs };
  }

  return requests.map((request) => {
    try {
      return typeset(request);
    } catch (error) {
      return { error: error.message };
    }
  });
}

require(path.join(process.argv[2], "es5", "node-main.js"))
  .init({
    loader: { load: ["input/tex-full", "output/svg"] },
    tex: {
      packages: PACKAGES,
      formatError: (_, error) => {
        throw error;
      },
    },
    svg: { fontCache: "global" },
  })
  .then((MathJax) => {
    const requests = JSON.parse(fs.readFileSync(0, "utf8"));
    process.stdout.write(JSON.stringify(typesetAll(MathJax, requests)));
  });
