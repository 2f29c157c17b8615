module;

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

export module lsq.plot:chart;

import :scale;

export namespace lsq {

/// Colours after Okabe and Ito's palette, which colour-blind readers can tell apart.
/// `automatic` takes the next one not in use, or grey for contours and for reference
/// lines with no label. `ink` is the colour of the text.
enum class Colour { automatic, blue, orange, green, red, purple, sky, grey, ink };

/// The frame around the data.
struct Axes {
  std::string title;            ///< above the figure
  std::string x_label;          ///< under the horizontal axis
  std::string y_label;          ///< beside the vertical axis
  bool log_x = false;           ///< equal ratios of x take equal room
  bool log_y = false;           ///< equal ratios of y take equal room
  std::optional<Range> x_range; ///< what to show; by default, all the data
  std::optional<Range> y_range; ///< what to show; by default, all the data
  bool equal_scale = false;     ///< a unit of x is as long as a unit of y
  std::string description;      ///< for a reader who cannot see the figure
};

/// How one series looks.
struct Style {
  std::string label;                 ///< its entry in the legend; none if empty
  Colour colour = Colour::automatic; ///< its colour
  bool dashed = false;               ///< dashes instead of a solid line
  bool markers = false;              ///< a marker at each point of a line
  bool faint = false;                ///< thin and translucent
};

} // namespace lsq

namespace lsq::plotting {

enum class Kind {
  scatter,
  line,
  segments,
  band,
  bars,
  histogram,
  contours,
  horizontal,
  vertical,
  note
};

// One series, in the units of the data.
struct Layer {
  Kind kind;
  Style style;
  std::vector<double> x;
  std::vector<double> y;
  std::vector<double> x2;         // where a segment or a bin ends; the contours' range
  std::vector<double> y2;         // likewise, and the top of a band
  std::vector<double> samples;    // what a histogram counts
  std::vector<std::string> words; // the names of bars; the text of a note
  double opacity = 1;             // contours, a layer to each level, fade as they climb
};

} // namespace lsq::plotting

export namespace lsq {

/// A figure: a pair of axes and the series on them, later ones on top.
///
/// Data is copied, and functions are called at once. A point that is not finite, or not
/// positive on a logarithmic axis, breaks its line, and the figure says how many were
/// left out. Unequal lengths and impossible ranges throw `std::invalid_argument`.
class Plot {
public:
  /// An empty figure.
  explicit Plot(Axes axes = {});

  /// A marker at each point.
  Plot& scatter(std::span<const double> x, std::span<const double> y, Style style = {});

  /// A line through the points, in order.
  Plot& line(std::span<const double> x, std::span<const double> y, Style style = {});

  /// The graph of `f` over the range `x`.
  Plot& curve(const std::function<double(double)>& f, Range x, Style style = {});

  /// A separate stroke from each (x0, y0) to its (x1, y1), as for residuals.
  Plot& segments(std::span<const double> x0, std::span<const double> y0,
                 std::span<const double> x1, std::span<const double> y1,
                 Style style = {});

  /// Shading between `low` and `high`, as for an interval around a fit. Give `x` in order.
  Plot& band(std::span<const double> x, std::span<const double> low,
             std::span<const double> high, Style style = {});

  /// A bar for each of at most 10,000 names, with its height written on it if there is
  /// room. Bars of the same name from several calls stand side by side.
  Plot& bars(const std::vector<std::string>& names, std::span<const double> heights,
             Style style = {});

  /// Counts of `values` in bins of a round width. A plot's histograms share their bins.
  Plot& histogram(std::span<const double> values, Style style = {});

  /// Lines along which `f` is constant, evenly spaced if `f` is a quadratic bowl.
  /// The lowest is the strongest.
  Plot& contours(const std::function<double(double, double)>& f, Range x, Range y,
                 Style style = {});

  /// A reference line across the figure at height `y`.
  Plot& horizontal(double y, Style style = {});

  /// A reference line down the figure at `x`.
  Plot& vertical(double x, Style style = {});

  /// A marked point with `text` beside it. If a fixed range hides the point, the text
  /// stands alone at the nearest edge.
  Plot& note(double x, double y, std::string text);

  /// The frame, as given.
  const Axes& axes() const;

  /// The series so far, for #lsq::to_svg to draw.
  const std::vector<plotting::Layer>& layers() const;

private:
  plotting::Layer& add(plotting::Kind kind, Style style, std::span<const double> x,
                       std::span<const double> y);

  Axes axes_;
  std::vector<plotting::Layer> layers_;
};

/// The figure as an SVG document, 560 pixels wide.
std::string to_svg(const Plot& plot);

/// Several figures as one SVG document, in rows of `columns` panels 420 pixels wide.
std::string to_svg(const std::vector<Plot>& panels, std::size_t columns = 2);

} // namespace lsq
