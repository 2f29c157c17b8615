// What chapter 8 draws, beside the diagnostic figures of lsq.analysis.
module;

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

export module lsq.chapter8.figures;

import lsq.analysis;
import lsq.matrix;
import lsq.plot;
import lsq.regression;
import lsq.table;
import lsq.chapter8;

namespace lsq::chapter8 {

void draw_fit(Plot& plot, const Dataset& data, const Style& points, Colour line) {
  plot.scatter(data.X.column(0), data.y, points);
  const auto [low, high] = std::ranges::minmax(data.X.column(0));
  if (low < high) {
    const Matrix ends{{low}, {high}};
    plot.line(ends.column(0), fit(data.X, data.y).predict(ends), {.colour = line});
  }
}

} // namespace lsq::chapter8

export namespace lsq::chapter8 {

// `first_try` is the fit to the one number that the groups hold.
std::vector<Plot> groups_figure(const Analysis& first_try,
                                std::span<const Group> groups) {
  Axes axes{.title = "All rows together",
            .x_label = printable(first_try.predictor.inputs[0].name),
            .y_label = printable(first_try.predictor.target)};
  Plot together(axes);
  draw_fit(together, first_try.data, {.label = "rows", .colour = Colour::grey},
           Colour::ink);

  axes.title = "Each group by itself";
  Plot apart(axes);
  const std::array colours{Colour::blue, Colour::orange, Colour::green,
                           Colour::red,  Colour::purple, Colour::sky};
  for (std::size_t k = 0; k < groups.size(); ++k) {
    draw_fit(apart, groups[k].data,
             {.label = printable(groups[k].level), .colour = colours.at(k)},
             colours.at(k));
  }
  return {together, apart};
}

} // namespace lsq::chapter8
