module;

#include <cstdio>
#include <format>
#include <string>
#include <string_view>

module lsq.lesson;

namespace lsq {

std::string fill_in(std::string_view pattern, std::format_args values) {
  return std::vformat(pattern, values);
}

void write_line(const std::string& line) {
  std::puts(line.c_str());
}

void heading(std::string_view title) {
  print("\n== {} ==", title);
}

} // namespace lsq
