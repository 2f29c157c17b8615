/// @file
/// Figures as SVG text: describe one with #lsq::Plot, and draw it with #lsq::to_svg.
export module lsq.plot;

export import :chart;
export import :scale;
