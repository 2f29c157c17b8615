// What a plot holds, taken as a whole: how far its data reaches, where its bars stand and
// which colour each series gets.
module;

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

module lsq.plot:contents;

import :axis;
import :chart;
import :scale;

namespace lsq::plotting {

// The values that an axis has to show.
struct Extent {
  Range all{largest, -largest};
  Range flush{largest, -largest}; // those that may touch the frame, with no gap
  bool whole = true;              // all are whole numbers
};

struct Series {
  const Layer* layer;
  Colour colour;
  std::size_t shape = 0;          // of its markers
  std::size_t place = 0;          // of its bars within each group
  std::vector<std::size_t> slots; // the group of each bar; group k stands at x = k
};

struct Contents {
  Extent x;
  Extent y;
  std::vector<Series> series;
  std::vector<std::string_view> names; // of the groups of bars
  std::size_t bars_per_group = 0;
  bool has_contours = false;
  std::size_t not_finite = 0; // points left out
  std::size_t not_positive = 0;
};

bool is_empty(const Extent& extent) {
  return extent.all.low > extent.all.high;
}

bool is_whole(const Extent& extent) {
  return extent.whole && !is_empty(extent);
}

bool has_markers(const Layer& layer) {
  return layer.kind == Kind::scatter ||
         (layer.kind == Kind::line && layer.style.markers);
}

namespace {

void include(Range& range, double value) {
  range = {std::min(range.low, value), std::max(range.high, value)};
}

void include(Extent& extent, double value, bool flush) {
  include(extent.all, value);
  if (flush) {
    include(extent.flush, value);
  }
  extent.whole = extent.whole && value == std::floor(value);
}

// Takes in point i of a layer, which has up to two x and two y, or counts it as left out.
void include_point(Contents& contents, const Axes& axes, const Layer& layer,
                   std::size_t i) {
  const std::array columns{&layer.x, &layer.x2, &layer.y, &layer.y2};
  bool finite = true;
  bool shown = true;
  for (std::size_t c = 0; c < columns.size(); ++c) {
    if (!columns[c]->empty()) {
      finite = finite && std::isfinite((*columns[c])[i]);
      shown = shown && can_show((*columns[c])[i], c < 2 ? axes.log_x : axes.log_y);
    }
  }
  if (!shown) {
    if (layer.kind != Kind::histogram) { // an empty bin is no loss
      ++(finite ? contents.not_positive : contents.not_finite);
    }
    return;
  }
  for (std::size_t c = 0; c < columns.size(); ++c) {
    if (!columns[c]->empty()) {
      include(c < 2 ? contents.x : contents.y, (*columns[c])[i], false);
    }
  }
}

void include_layer(Contents& contents, const Axes& axes, const Layer& layer) {
  if (layer.kind == Kind::contours) {
    for (std::size_t end = 0; end < 2; ++end) {
      include(contents.x, layer.x2[end], true);
      include(contents.y, layer.y2[end], true);
    }
    contents.x.whole = contents.y.whole = false;
    contents.has_contours = true;
    return;
  }
  for (std::size_t i = 0; i < std::max(layer.x.size(), layer.y.size()); ++i) {
    include_point(contents, axes, layer, i);
  }
  for (const double value : layer.samples) {
    if (!can_show(value, axes.log_x)) {
      ++(std::isfinite(value) ? contents.not_positive : contents.not_finite);
    }
  }
  if (layer.kind == Kind::bars || layer.kind == Kind::histogram) {
    // Bars rise from zero. A logarithmic axis has none, so start below the shortest.
    for (const double height : layer.y) {
      const double base = axes.log_y ? height / 3 : 0;
      if (can_show(height, axes.log_y) && can_show(base, axes.log_y)) {
        include(contents.y, base, true);
      }
    }
  }
}

// Gives each name a slot. A name that one call repeats gets a slot for each time.
void group_bars(Contents& contents) {
  std::map<std::string_view, std::vector<std::size_t>> slots_of;
  std::vector<const Series*> last_user; // of each slot
  for (Series& series : contents.series) {
    if (series.layer->kind != Kind::bars) {
      continue;
    }
    bool shares_a_slot = false;
    for (const std::string_view name : series.layer->words) {
      std::vector<std::size_t>& slots = slots_of[name];
      const auto taken = [&](std::size_t slot) { return last_user[slot] == &series; };
      const auto vacant = std::ranges::partition_point(slots, taken);
      const std::size_t slot = vacant != slots.end() ? *vacant : contents.names.size();
      if (slot == contents.names.size()) {
        slots.push_back(slot);
        contents.names.push_back(name);
        last_user.push_back(nullptr);
      } else {
        shares_a_slot = true;
      }
      last_user[slot] = &series;
      series.slots.push_back(slot);
    }
    series.place = shares_a_slot ? contents.bars_per_group : 0;
    contents.bars_per_group = std::max(contents.bars_per_group, series.place + 1);
  }
  if (!contents.names.empty()) {
    include(contents.x, -0.5, true);
    include(contents.x, static_cast<double>(contents.names.size()) - 0.5, true);
  }
}

// An automatic colour is the least used so far. Markers of a new colour get a new shape.
void choose_looks(std::vector<Series>& all) {
  std::array<int, static_cast<std::size_t>(Colour::ink) + 1> uses{};
  for (const Series& series : all) {
    ++uses[static_cast<std::size_t>(series.colour)];
  }
  std::vector<Colour> marked;
  for (Series& series : all) {
    const Layer& layer = *series.layer;
    const bool reference =
        layer.kind == Kind::horizontal || layer.kind == Kind::vertical;
    if (series.colour == Colour::automatic) {
      series.colour = Colour::grey;
      if (layer.kind != Kind::contours && !(reference && layer.style.label.empty())) {
        int* least = std::min_element(&uses[static_cast<std::size_t>(Colour::blue)],
                                      &uses[static_cast<std::size_t>(Colour::grey)]);
        series.colour = static_cast<Colour>(least - uses.data());
        ++*least;
      }
    }
    if (has_markers(layer)) {
      series.shape = static_cast<std::size_t>(std::ranges::find(marked, series.colour) -
                                              marked.begin());
      if (series.shape == marked.size()) {
        marked.push_back(series.colour);
      }
    }
  }
}

} // namespace

Contents contents_of(const Plot& plot) {
  Contents contents;
  for (const Layer& layer : plot.layers()) {
    include_layer(contents, plot.axes(), layer);
    contents.series.push_back({&layer, layer.style.colour});
  }
  group_bars(contents);
  choose_looks(contents.series);
  return contents;
}

} // namespace lsq::plotting
