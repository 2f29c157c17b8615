// Words in a figure: making them safe, guessing their width and breaking them into lines.
module;

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

module lsq.plot:text;

namespace lsq::plotting {

constexpr double font_size = 14;
constexpr double small_font_size = 12;
constexpr double line_height = 18;

namespace {

constexpr char32_t replacement = 0xFFFD;

struct Character {
  char32_t code;
  std::string_view bytes;
};

// Takes one character off the front of `text`. A byte that is not UTF-8, or a character
// that XML forbids, comes back as U+FFFD.
Character take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  std::size_t length = 1;
  for (const unsigned first_of_longer : {0xC0U, 0xE0U, 0xF0U}) {
    length += lead >= first_of_longer ? 1 : 0;
  }
  bool valid = (lead < 0x80 || (lead >= 0xC0 && lead < 0xF8)) && length <= text.size();
  char32_t code = length == 1 ? lead : lead & (0x7FU >> length);
  for (std::size_t i = 1; valid && i < length; ++i) {
    const auto next = static_cast<unsigned char>(text[i]);
    valid = (next & 0xC0U) == 0x80;
    code = code << 6U | (next & 0x3FU);
  }
  constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
  const bool control = (code < ' ' && code != '\n' && code != '\t' && code != '\r') ||
                       (code >= 0x7F && code < 0xA0);
  const bool reserved = (code >= 0xD800 && code < 0xE000) || code == 0xFFFE ||
                        code == 0xFFFF || code > 0x10FFFF;
  const std::string_view bytes = text.substr(0, valid ? length : 1);
  text.remove_prefix(bytes.size());
  if (!valid || code < smallest[length] || control || reserved) {
    return {replacement, "\uFFFD"};
  }
  return {code, bytes};
}

bool is_ideograph(char32_t code) {
  return code >= 0x2E80 && code != replacement;
}

// A line may end after a space, a hyphen or an underscore, and on either side of an
// ideograph, but Chinese punctuation stays with its neighbour.
bool may_break(char32_t before, std::string_view rest) {
  const char32_t after = rest.empty() ? U' ' : take_character(rest).code;
  constexpr auto absent = std::u32string_view::npos;
  return before == ' ' || before == '-' || before == '_' ||
         ((is_ideograph(before) || is_ideograph(after)) &&
          std::u32string_view(U"（《「").find(before) == absent &&
          std::u32string_view(U"）》」，。、：；？！").find(after) == absent);
}

// The width of a character as a multiple of the font size, erring on the wide side.
double width_in_ems(char32_t code) {
  if (code < 0x80) {
    const auto among = [code](std::string_view characters) {
      return characters.find(static_cast<char>(code)) != std::string_view::npos;
    };
    if (among(" .,:;!|'ijlIft/\\[]")) {
      return 0.29;
    }
    if (among("r()-{}\"`*")) {
      return 0.38;
    }
    if (among("mwMW@%")) {
      return code == 'w' ? 0.75 : 1.02;
    }
    return (code >= 'A' && code <= 'Z') || code == '&' ? 0.78 : 0.585;
  }
  if (code >= 0x300 && code < 0x370) {
    return 0; // an accent on the letter before
  }
  if (code == U'−' || code == U'×') {
    return 0.6;
  }
  if (code < 0x400) {
    return 0.85; // accented Latin, and Greek
  }
  return code < 0x1F000 ? 1.05 : 1.4; // emoji are the widest
}

} // namespace

//| SVG is XML, so a label such as `p < n` would open a tag, and one stray byte would
//| make a browser refuse the whole file. Every piece of text goes through here.
std::string escape(std::string_view text) {
  //| `take_character` reads one character of UTF-8, and hands back the replacement
  //| character, U+FFFD, for anything that XML does not allow.
  std::string safe;
  while (!text.empty()) {
    const Character character = take_character(text);

    //| Four characters mean something to XML, and are spelled out by name.
    constexpr std::u32string_view special = U"<>&\"";
    constexpr std::array names{"&lt;", "&gt;", "&amp;", "&quot;"};
    const std::size_t which = special.find(character.code);
    safe += which < names.size() ? names[which] : character.bytes;
  }
  return safe;
}

// An estimate in pixels: the reader's browser picks the font, so we cannot measure.
double text_width(std::string_view text, double size = font_size) {
  double ems = 0;
  while (!text.empty()) {
    ems += width_in_ems(take_character(text).code);
  }
  return ems * size;
}

struct Paragraph {
  std::vector<std::string> lines;
  double width = 0;
  double height = 0;
  bool splits_a_word = false;
};

// Breaks `text` into lines no wider than `width`, inside a word only if it must.
Paragraph wrap(std::string_view text, double width, double size = font_size) {
  Paragraph paragraph;
  while (!text.empty()) {
    std::string_view rest = text;
    std::size_t fits = 0;
    std::size_t last_break = 0;
    for (double used = 0; !rest.empty();) {
      const char32_t code = take_character(rest).code;
      used += width_in_ems(code) * size;
      if (used > width && fits > 0 && code != ' ' && code != '\n') {
        paragraph.splits_a_word |= last_break == 0;
        fits = last_break > 0 ? last_break : fits;
        break;
      }
      fits = text.size() - rest.size();
      if (code == '\n') {
        break;
      }
      if (may_break(code, rest)) {
        last_break = fits;
      }
    }
    std::string_view line = text.substr(0, fits);
    line = line.substr(0, line.find_last_not_of(" \n") + 1);
    paragraph.lines.emplace_back(line);
    paragraph.width = std::max(paragraph.width, text_width(line, size));
    paragraph.height += line_height;
    text.remove_prefix(fits);
  }
  return paragraph;
}

} // namespace lsq::plotting
