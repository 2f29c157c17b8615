/// @file
/// Files to columns: open a file with #lsq::read_table, and take its columns as numbers,
/// dates or categories with #lsq::Table::read.
export module lsq.table;

export import :column;
export import :dates;
export import :numbers;
export import :reader;
export import :text;
