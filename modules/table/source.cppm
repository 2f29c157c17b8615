// A file's bytes, as UTF-8 text.
module;

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <iconv.h>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <sys/mman.h>
#include <sys/stat.h>
#include <utility>

module lsq.table:source;

import lsq.kernels;
import :reader;
import :records;
import :text;

namespace lsq::reading {

// Text, and whatever keeps it in memory.
struct Text {
  std::string_view view;
  std::shared_ptr<const void> storage;
};

Text owned(std::string text) {
  const auto storage = std::make_shared<const std::string>(std::move(text));
  return {*storage, storage};
}

std::string line_name(std::size_t line) {
  return "line " + std::to_string(line);
}

void require_size(std::size_t bytes) {
  if (bytes > max_file_bytes) {
    throw std::invalid_argument("it is larger than the limit of 4 GB");
  }
}

[[noreturn]] void refuse_to_read() {
  throw std::invalid_argument(std::string("cannot read it: ") + std::strerror(errno));
}

Text read_stream(std::FILE* stream) {
  std::string bytes;
  std::string piece(std::size_t{1} << 16U, '\0');
  while (const std::size_t size = std::fread(piece.data(), 1, piece.size(), stream)) {
    require_size(bytes.size() + size);
    bytes.append(piece, 0, size);
  }
  if (std::ferror(stream) != 0) {
    refuse_to_read();
  }
  return owned(std::move(bytes));
}

// A file on disk is mapped, not copied.
Text read_bytes(const std::string& path) {
  if (path == "-") {
    return read_stream(stdin);
  }
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(
      std::fopen(path.c_str(), "rb"));
  struct stat status{};
  if (!file || fstat(fileno(file.get()), &status) != 0) {
    refuse_to_read();
  }
  const auto size = static_cast<std::size_t>(status.st_size);
  require_size(size);
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fileno(file.get()), 0);
  if (start == MAP_FAILED) {
    return read_stream(file.get());
  }
  return {{static_cast<const char*>(start), size},
          std::shared_ptr<void>(start, [size](void* bytes) { munmap(bytes, size); })};
}

[[noreturn]] void refuse_encoding(std::size_t line, const std::string& encoding) {
  throw std::invalid_argument(
      line_name(line) + " is not " + printable(encoding) +
      " text. Name the file's encoding with --encoding, such as gbk, windows-1252 or "
      "utf-16. Save a workbook as CSV first.");
}

Text decode(std::string_view bytes, const std::string& encoding) {
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw std::invalid_argument(
        "--encoding " + in_quotes(encoding) +
        " is not known. Try gbk, latin1, windows-1252 or utf-16.");
  }
  const std::unique_ptr<void, decltype(&iconv_close)> converter(opened, iconv_close);
  // One byte gives at most four. Pages that are never written take no memory.
  std::size_t room = 4 * bytes.size() + 4;
  const auto storage =
      std::make_shared_for_overwrite<char[]>(room); // NOLINT(*c-arrays)
  char* in = const_cast<char*>(bytes.data());
  char* out = storage.get();
  std::size_t left = bytes.size();
  iconv(opened, &in, &left, &out, &room);
  const std::string_view text(storage.get(), out);
  if (left > 0) {
    refuse_encoding(1 + count_line_ends(text), encoding);
  }
  return {text, storage};
}

void require_utf8(std::string_view text) {
  const kernels::Slabs slabs(text.size(), std::size_t{1} << 20U);
  const auto cut = [&](std::size_t at) {
    while (at > 0 && at < text.size() && (text[at] & 0xC0) == 0x80) {
      --at;
    }
    return at;
  };
  kernels::in_parallel(
      slabs.count(), static_cast<double>(text.size()) / 8, [&](std::size_t s) {
        std::size_t at = cut(slabs.first(s));
        if (!is_utf8(text.substr(at, cut(slabs.end(s)) - at))) {
          while (at < text.size() &&
                 is_utf8(text.substr(at, line_length(text.substr(at))))) {
            at += line_length(text.substr(at));
          }
          refuse_encoding(1 + count_line_ends(text.substr(0, at)), "UTF-8");
        }
      });
}

Text as_utf8(Text bytes, const std::string& encoding) {
  require_size(bytes.view.size());
  Text text = encoding.empty() ? std::move(bytes) : decode(bytes.view, encoding);
  require_utf8(text.view);
  // UTF-16 with no byte-order mark is valid UTF-8, but every other byte is zero.
  if (text.view.substr(0, 2).find('\0') != std::string_view::npos) {
    refuse_encoding(1, encoding.empty() ? "UTF-8" : encoding);
  }
  text.view.remove_prefix(text.view.starts_with("\uFEFF") ? 3 : 0);
  return text;
}

} // namespace lsq::reading
