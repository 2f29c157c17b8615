module;

#include <format>
#include <string>
#include <string_view>

export module lsq.lesson:printing;

namespace lsq {

// Compiled once, in printing.cpp, so that no chapter waits for the formatting library.
std::string fill_in(std::string_view pattern, std::format_args values);
void write_line(const std::string& line);

} // namespace lsq

export namespace lsq {

/// The pattern with each `{}` filled in, as by Python's `str.format`.
template <typename... Values>
std::string text(std::string_view pattern, const Values&... values) {
  return fill_in(pattern, std::make_format_args(values...));
}

/// Prints one line: `print("w = {:.4f}", w)`.
template <typename... Values>
void print(std::string_view pattern, const Values&... values) {
  write_line(text(pattern, values...));
}

/// Starts a section of the output, as `== Title ==`.
void heading(std::string_view title);

} // namespace lsq
