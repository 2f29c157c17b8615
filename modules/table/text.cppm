module;

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

export module lsq.table:text;

export namespace lsq {

/// The text without blanks at its ends. No-break and ideographic spaces count as blanks.
std::string_view trim(std::string_view text);

/// The text trimmed, with accents composed and each run of blanks as one space.
std::string tidy(std::string_view text);

/// What is left when letter case, letter width, stray blanks and a last full stop are
/// ignored. Two names with the same key are two spellings of one name.
std::string spelling_key(std::string_view text);

/// The places in `names` of `name`: of its exact spelling if that is there, and else of
/// all its other spellings.
std::vector<std::size_t> find_spellings(const std::vector<std::string>& names,
                                        std::string_view name);

/// Those of `names` that are a slip of the hand away from `name`, nearest first.
std::vector<std::string> near_names(const std::vector<std::string>& names,
                                    std::string_view name);

/// How many cells of a terminal the text takes. A Chinese character takes two.
std::size_t display_width(std::string_view text);

/// The text with each control character spelled out, so that no terminal obeys it.
std::string printable(std::string_view text);

/// A name or a cell for a message: printable, in quotes, and cut short if it is long.
std::string in_quotes(std::string_view text);

/// "a, b and c". Past `most` items it says how many more there are.
std::string listed(const std::vector<std::string>& items, std::size_t most = 8);

/// As listed(), with each item in quotes.
std::string listed_in_quotes(std::vector<std::string> items, std::size_t most = 8);

/// "1 row" or "2 rows".
std::string counted(std::size_t count, const std::string& noun);

} // namespace lsq
