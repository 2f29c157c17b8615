// What the tests share: scratch folders, running our programs as a reader would, and
// catching messages.
module;

#include <cstdlib>
#include <exception>
#include <filesystem>
#include <fstream>
#include <functional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

export module lsq.testing;

namespace {

std::string shell_quoted(const std::string& word) {
  std::string quoted = "'";
  for (const char c : word) {
    quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  }
  return quoted + "'";
}

} // namespace

export namespace lsq::testing {

/// An empty folder that is removed with this object.
class ScratchFolder {
public:
  ScratchFolder() : path_(std::filesystem::temp_directory_path() / "lsq-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) {
      throw std::runtime_error("cannot make " + path_);
    }
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::string& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ + "/" + name; }

private:
  std::string path_;
};

std::string read_file(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

void write_file(const std::string& path, const std::string& text) {
  std::ofstream(path, std::ios::binary) << text;
}

struct Outcome {
  int status; // above 128, or -1, if a signal ended the program
  std::string out;
  std::string err;
};

/// Runs one of the programs in bin/, from `folder`, with `input` on standard input.
Outcome run_program(const std::string& name, const std::vector<std::string>& arguments,
                    const ScratchFolder& folder, const std::string& input = "") {
  const ScratchFolder streams;
  write_file(streams / "in", input);
  std::string command = "cd " + shell_quoted(folder.path()) + " && " +
                        shell_quoted(LSQ_PROGRAM_FOLDER "/" + name);
  for (const std::string& argument : arguments) {
    command += " " + shell_quoted(argument);
  }
  command += " <" + shell_quoted(streams / "in") + " >" +
             shell_quoted(streams / "out") + " 2>" + shell_quoted(streams / "err");
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(streams / "out"),
          read_file(streams / "err")};
}

/// The message of the exception that `action` throws.
std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

} // namespace lsq::testing
