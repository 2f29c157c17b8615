module;

#include <cstddef>
#include <functional>
#include <limits>
#include <string>
#include <vector>

export module lsq.lesson:program;

import lsq.plot;

export namespace lsq {

/// The values that an option accepts, both ends included.
struct Limits {
  double low = 0;                                        ///< The least.
  double high = std::numeric_limits<double>::infinity(); ///< The greatest.
};

/// A chapter as a program: its options, `--help`, `--out`, and its exit status.
class Lesson {
public:
  /// `folder` names the executable and its folder of figures; `title` is printed first.
  Lesson(const std::string& folder, std::string title);

  /// Lets `--name NUMBER` change `value`, whose present content is the default.
  void option(const std::string& name, double& value, const std::string& help,
              Limits limits);
  /// Lets `--name COUNT` change `value`, whose present content is the default.
  void option(const std::string& name, std::size_t& value, const std::string& help,
              Limits limits = {});
  /// Lets `--name WORD` set `value` to one of the choices, or to any text if none.
  void option(const std::string& name, std::string& value, const std::string& help,
              const std::vector<std::string>& choices = {});

  /// Reads the options and calls `steps`. Returns the exit status: 0, or 2 after one
  /// message on standard error if the options are bad or `steps` throws.
  int run(int argc, char** argv, const std::function<void()>& steps);

  /// Writes a figure as `name.svg` in the `--out` folder.
  void save(const std::string& name, const Plot& plot);
  /// Writes panels as one figure, `columns` of them side by side.
  void save(const std::string& name, const std::vector<Plot>& panels,
            std::size_t columns = 2);

  /// The `--out` folder, which exists once the steps run.
  const std::string& out() const { return out_; }

private:
  struct Option {
    std::string name;
    std::string kind;
    std::string help;
    std::string default_value;
    std::function<void(const std::string&)> set;
  };

  bool read_options(int argc, char** argv);
  void write_figure(const std::string& name, const std::string& svg);

  std::string folder_;
  std::string title_;
  std::string out_;
  std::string saved_;
  std::vector<Option> options_;
};

} // namespace lsq
