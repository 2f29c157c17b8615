module;

#include <optional>
#include <string>
#include <string_view>

export module lsq.table:dates;

export namespace lsq {

/// Which of the two comes first in 01/02/2024.
enum class DateOrder { month_first, day_first };

/// Reads `2024-01-31`, `2024-01`, `2024/1/31`, `2024年1月31日`, `31.01.2024`,
/// `31 Jan 2024`, `January 31, 2024` or `1/31/2024`, with or without a time and its
/// zone, as days since 1970-01-01. A time with no zone counts as UTC.
std::optional<double> read_date(std::string_view cell, DateOrder order);

/// The day in which `days` since 1970-01-01 falls, as `2024-01-31`.
std::string iso_date(double days);

} // namespace lsq
