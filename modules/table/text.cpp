module;

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <string>
#include <string_view>
#include <utf8proc.h>
#include <utility>
#include <vector>

module lsq.table;

namespace lsq {
namespace {

struct Character {
  utf8proc_int32_t code; // negative for a byte that is not UTF-8
  std::string_view bytes;
};

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

Character first_character(std::string_view text) {
  utf8proc_int32_t code = -1;
  const auto size = utf8proc_iterate(bytes_of(text), std::ssize(text), &code);
  return {code, text.substr(0, size > 0 ? static_cast<std::size_t>(size) : 1)};
}

Character last_character(std::string_view text) {
  std::size_t start = text.size() - 1;
  while (start > 0 && (bytes_of(text)[start] & 0xC0U) == 0x80) {
    --start;
  }
  return {first_character(text.substr(start)).code, text.substr(start)};
}

std::vector<Character> characters(std::string_view text) {
  std::vector<Character> all;
  for (; !text.empty(); text.remove_prefix(all.back().bytes.size())) {
    all.push_back(first_character(text));
  }
  return all;
}

bool is_blank(utf8proc_int32_t code) {
  if (code < 0x80) {
    return code == ' ' || code == 0 || (code >= '\t' && code <= '\r');
  }
  return code == 0xFEFF || code == 0x200B ||
         utf8proc_category(code) == UTF8PROC_CATEGORY_ZS;
}

bool is_visible_ascii(char c) {
  return c > ' ' && c <= '~';
}

std::string normalised(std::string_view text, int options) {
  utf8proc_uint8_t* mapped = nullptr;
  const auto size = utf8proc_map(
      bytes_of(text), std::ssize(text), &mapped,
      static_cast<
          utf8proc_option_t>( // NOLINT(*EnumCast*): utf8proc's flags are an enum
          options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped,
                                                                      std::free);
  return size < 0 ? std::string(text) : std::string(mapped, mapped + size);
}

// Levenshtein's count of the insertions, deletions and changes between two texts.
std::size_t edits_between(const std::vector<Character>& a,
                          const std::vector<Character>& b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const Character& letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t change = diagonal + (letter.code == b[j].code ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({change, row[j] + 1, row[j + 1] + 1});
    }
  }
  return row.back();
}

} // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty() && !is_visible_ascii(text.front()) &&
         is_blank(first_character(text).code)) {
    text.remove_prefix(first_character(text).bytes.size());
  }
  while (!text.empty() && !is_visible_ascii(text.back()) &&
         is_blank(last_character(text).code)) {
    text.remove_suffix(last_character(text).bytes.size());
  }
  return text;
}

std::string tidy(std::string_view text) {
  std::string spaced;
  for (const Character& character : characters(trim(text))) {
    if (!is_blank(character.code)) {
      spaced += character.bytes;
    } else if (!spaced.ends_with(' ')) {
      spaced += ' ';
    }
  }
  return normalised(spaced, 0);
}

std::string spelling_key(std::string_view text) {
  std::string key = tidy(normalised(text, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD));
  if (key.size() > 1 && key.ends_with('.')) {
    key.pop_back();
  }
  return key;
}

std::vector<std::size_t> find_spellings(const std::vector<std::string>& names,
                                        std::string_view name) {
  if (const auto exact = std::ranges::find(names, tidy(name)); exact != names.end()) {
    return {static_cast<std::size_t>(exact - names.begin())};
  }
  const std::string key = spelling_key(name);
  std::vector<std::size_t> places;
  for (std::size_t j = 0; j < names.size(); ++j) {
    if (spelling_key(names[j]) == key) {
      places.push_back(j);
    }
  }
  return places;
}

std::vector<std::string> near_names(const std::vector<std::string>& names,
                                    std::string_view name) {
  constexpr std::size_t compared_bytes = 100;
  const std::string key = spelling_key(name).substr(0, compared_bytes);
  const std::vector<Character> letters = characters(key);
  std::vector<std::pair<std::size_t, std::string>> near;
  for (const std::string& candidate : names) {
    const std::string other = spelling_key(candidate).substr(0, compared_bytes);
    const std::size_t edits = edits_between(letters, characters(other));
    if (edits <= std::min(letters.size() / 4 + 1, letters.size() - 1) ||
        (!key.empty() && other.find(key) != std::string::npos)) {
      near.emplace_back(edits, candidate);
    }
  }
  std::ranges::sort(near);
  std::vector<std::string> nearest;
  nearest.reserve(near.size());
  for (auto& each : near) {
    nearest.push_back(std::move(each.second));
  }
  return nearest;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for (const Character& character : characters(text)) {
    width += character.code < 0
                 ? 1
                 : static_cast<std::size_t>(utf8proc_charwidth(character.code));
  }
  return width;
}

std::string printable(std::string_view text) {
  std::string shown;
  for (const auto& [code, bytes] : characters(text)) {
    const bool turns_text_round =
        (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    if (code >= ' ' && (code < 0x7F || code > 0x9F) && !turns_text_round) {
      shown += bytes;
      continue;
    }
    std::array<char, 12> escape{};
    std::snprintf(escape.data(), escape.size(), code > 0xFF ? "\\u%04x" : "\\x%02x",
                  static_cast<unsigned>(code < 0 ? bytes_of(bytes)[0] : code));
    shown += escape.data();
  }
  return shown;
}

std::string in_quotes(std::string_view text) {
  std::string_view rest = text;
  for (int count = 0; count < 60 && !rest.empty(); ++count) {
    rest.remove_prefix(first_character(rest).bytes.size());
  }
  text.remove_suffix(rest.size());
  return "'" + printable(text) + (rest.empty() ? "'" : "…'");
}

std::string listed(const std::vector<std::string>& items, std::size_t most) {
  std::string list;
  for (std::size_t k = 0; k < items.size(); ++k) {
    const bool is_last = k + 1 == items.size();
    if (k == most && !is_last) {
      return list + " and " + std::to_string(items.size() - most) + " more";
    }
    if (k > 0) {
      list += is_last ? " and " : ", ";
    }
    list += items[k];
  }
  return list;
}

std::string listed_in_quotes(std::vector<std::string> items, std::size_t most) {
  for (std::string& item : items) {
    item = in_quotes(item);
  }
  return listed(items, most);
}

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

} // namespace lsq
