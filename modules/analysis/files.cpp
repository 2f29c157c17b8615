module;

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <sys/stat.h>
#include <system_error>
#include <unistd.h>
#include <utility>
#include <vector>

module lsq.analysis;

import lsq.table;

namespace lsq {
namespace {

namespace fs = std::filesystem;

// A regular file's device and number, which all its names share.
using Identity = std::optional<std::pair<dev_t, ino_t>>;

Identity identity_of(int result, const struct stat& status) {
  return result == 0 && S_ISREG(status.st_mode)
             ? Identity({status.st_dev, status.st_ino})
             : std::nullopt;
}

Identity identify(int descriptor) {
  struct stat status{};
  return identity_of(fstat(descriptor, &status), status);
}

Identity identify(const std::string& path) {
  struct stat status{};
  return identity_of(stat(path.c_str(), &status), status);
}

[[noreturn]] void refuse_to_write(const std::string& path, const std::string& why) {
  throw std::invalid_argument("cannot write " + printable(path) + ": " + why);
}

// Where the path leads, so that a link stays a link, even one to a file not yet there.
fs::path destination(const std::string& path) {
  std::error_code error;
  fs::path place = fs::absolute(path, error);
  for (int links = 0; links < 40 && fs::is_symlink(place, error); ++links) {
    place = place.parent_path() / fs::read_symlink(place, error);
  }
  place = fs::weakly_canonical(place, error);
  if (error) {
    refuse_to_write(path, error.message());
  }
  return place;
}

// Such as a pipe or /dev/null, which can be written to but must not be replaced.
bool is_device(const std::string& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

bool write_and_close(std::FILE* file, std::string_view contents, bool to_disk) {
  const bool written =
      std::fwrite(contents.data(), 1, contents.size(), file) == contents.size() &&
      std::fflush(file) == 0 && (!to_disk || fsync(fileno(file)) == 0);
  return std::fclose(file) == 0 && written;
}

void require_writable(const std::string& path) {
  const fs::path place = destination(path);
  std::error_code ignored;
  if (fs::is_directory(place, ignored) || !place.has_filename()) {
    refuse_to_write(path, "it is a folder");
  }
  if (access(place.parent_path().c_str(), W_OK) != 0 ||
      (identify(path) && access(path.c_str(), W_OK) != 0)) {
    refuse_to_write(path, std::strerror(errno));
  }
  // Data that comes through a pipe has no name to compare.
  const std::string ending = spelling_key(place.extension().string());
  for (const char* of_data : {".csv", ".tsv", ".txt", ".dat", ".xls", ".xlsx"}) {
    if (ending == of_data && identify(path)) {
      refuse_to_write(path, "that would overwrite what looks like a file of data");
    }
  }
}

} // namespace

void write_atomically(const std::string& path, std::string_view contents) {
  if (is_device(path)) {
    std::FILE* device = std::fopen(path.c_str(), "wb");
    if (device == nullptr || !write_and_close(device, contents, false)) {
      refuse_to_write(path, std::strerror(errno));
    }
    return;
  }
  const fs::path place = destination(path);
  fs::path draft;
  std::FILE* file = nullptr;
  for (int attempt = 0; file == nullptr; ++attempt) {
    draft =
        place.parent_path() / (".lsq-" + std::to_string(getpid() + attempt) + ".tmp");
    file = std::fopen(draft.c_str(), "wbx");
    if (file == nullptr && errno != EEXIST) {
      refuse_to_write(path, std::strerror(errno));
    }
  }
  if (struct stat old{}; stat(place.c_str(), &old) == 0) {
    fchmod(fileno(file), old.st_mode);
  }
  if (!write_and_close(file, contents, true) ||
      std::rename(draft.c_str(), place.c_str()) != 0) {
    const std::string why = std::strerror(errno);
    std::remove(draft.c_str());
    refuse_to_write(path, why);
  }
}

void require_safe_outputs(const std::vector<std::string>& inputs,
                          const std::vector<std::string>& outputs) {
  for (const std::string& input : inputs) {
    const Identity file = input == "-" ? identify(STDIN_FILENO) : identify(input);
    if (file && file == identify(STDOUT_FILENO)) {
      refuse_to_write("standard output", "it goes to the input " + printable(input));
    }
    for (const std::string& output : outputs) {
      if (file && file == identify(output)) {
        refuse_to_write(output, "that would overwrite the input");
      }
    }
  }
  for (std::size_t k = 0; k < outputs.size(); ++k) {
    if (is_device(outputs[k])) {
      continue;
    }
    require_writable(outputs[k]);
    bool is_shared =
        identify(outputs[k]) && identify(outputs[k]) == identify(STDOUT_FILENO);
    for (std::size_t other = 0; other < k; ++other) {
      is_shared = is_shared || destination(outputs[other]) == destination(outputs[k]);
    }
    if (is_shared) {
      refuse_to_write(outputs[k], "two outputs would go to this one file");
    }
  }
}

} // namespace lsq
