// The results, laid out as one HTML page.
module;

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

module lsq.analysis;

import lsq.kernels;
import lsq.plot;
import lsq.table;
import :contents;

namespace lsq {

using namespace analysing;

namespace {

// The policy forbids scripts and requests, whatever a name or a cell may hold.
constexpr std::string_view head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8"/>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<style>
:root{color-scheme:light dark;--paper:#fff;--ink:#1f2429;--muted:#555d66;--rule:#d9dee3;--tint:#f3f6f9;--alert:#fff4e0}
@media (prefers-color-scheme:dark){
:root{--paper:#171a1f;--ink:#e4e7eb;--muted:#aab2bb;--rule:#3a414a;--tint:#21262d;--alert:#33291a}}
body{max-width:64rem;margin:2rem auto;padding:0 1rem;background:var(--paper);color:var(--ink);
font:16px/1.5 system-ui,sans-serif;overflow-wrap:anywhere}
h1{font-size:1.6rem;margin-bottom:0}
h2{font-size:1.15rem;margin:2rem 0 .6rem}
.source,figcaption,dt{color:var(--muted)}
.source{margin-top:.2rem}
.equation{padding:.8rem 1rem;background:var(--tint);border-radius:6px;font-size:1.1rem}
.equation span{display:inline-block}
.warnings{padding:.7rem 1rem .7rem 2rem;background:var(--alert);border-left:4px solid #e69500}
li+li{margin-top:.3rem}
.scroll{overflow-x:auto}
table{border-collapse:collapse;font-variant-numeric:tabular-nums;white-space:nowrap}
th,td{padding:.3rem .9rem;border-bottom:1px solid var(--rule);text-align:right}
th:first-child,td:first-child{padding-left:0;text-align:left}
dl{display:grid;grid-template-columns:max-content 1fr;gap:.2rem 1.5rem}
dd{margin:0}
.figures{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(26rem,100%),1fr));gap:1.5rem 2rem}
figure{margin:0;break-inside:avoid}
figure svg{width:100%;height:auto}
figcaption{font-size:.9rem}
</style>
)";

// All text reaches the page through here.
std::string escaped(std::string_view text) {
  std::string html;
  for (const char c : text) {
    switch (c) {
    case '&':
      html += "&amp;";
      break;
    case '<':
      html += "&lt;";
      break;
    case '>':
      html += "&gt;";
      break;
    default:
      html += c;
    }
  }
  return html;
}

std::string element(const std::string& tag, const std::string& html,
                    const std::string& style = "") {
  return "<" + tag + (style.empty() ? "" : " class=\"" + style + "\"") + ">" + html +
         "</" + tag + ">\n";
}

std::string each_in(const std::string& tag, const Strings& texts) {
  std::string html;
  for (const std::string& text : texts) {
    html += element(tag, escaped(text));
  }
  return html;
}

std::string list_section(const std::string& title, const Strings& items,
                         const std::string& style) {
  return items.empty()
             ? ""
             : element("h2", title) + element("ul", each_in("li", items), style);
}

std::string table_section(const Analysis& a) {
  std::string rows;
  for (const Strings& row : coefficient_table(a)) {
    rows += element("tr", each_in(rows.empty() ? "th" : "td", row));
  }
  std::string list;
  for (const auto& [label, fact] : facts(a)) {
    list += element("dt", escaped(label)) + element("dd", escaped(fact));
  }
  return element("h2", "Coefficients") +
         element("div", element("table", rows), "scroll") + element("h2", "The fit") +
         element("dl", list);
}

std::string figure_section(const Analysis& a) {
  const std::vector<Plot> plots = diagnostic_figures(a);
  Strings figures(plots.size());
  kernels::in_parallel(
      plots.size(), 100.0 * static_cast<double>(a.lines.size()), [&](std::size_t k) {
        figures[k] = element(
            "figure", to_svg(plots[k]) +
                          element("figcaption", escaped(plots[k].axes().description)));
      });
  std::string all;
  for (const std::string& figure : figures) {
    all += figure;
  }
  return element("h2", "Diagnostics") + element("div", all, "figures");
}

} // namespace

std::string report_page(const Analysis& analysis) {
  const std::string target = escaped(printable(analysis.predictor.target));
  const std::string title = "A least-squares fit of " + target;
  // A report gets passed on, so it names the file but not the folders above it.
  const std::string file = analysis.source.substr(analysis.source.rfind('/') + 1);
  const std::string body =
      element("h1", title) +
      element("p", "From " + escaped(printable(file)), "source") +
      element("p", target + " = " + each_in("span", equation_parts(analysis)),
              "equation") +
      list_section("Warnings", analysis.warnings, "warnings") +
      table_section(analysis) + list_section("Notes", analysis.notes, "") +
      figure_section(analysis);
  return std::string(head) + element("title", title) + "</head>\n" +
         element("body", body) + "</html>\n";
}

} // namespace lsq
