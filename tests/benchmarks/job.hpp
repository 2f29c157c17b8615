// What the C++ contestants share: the data that bench.py hands them, and the stopwatch.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>

namespace bench {

// The settings of the descent task, as in peers.py.
constexpr double learning_rate = 0.002;
constexpr std::size_t epochs = 1000;

// The time of one call, from the best of this many of Google Benchmark's repetitions.
double best_seconds(const std::function<void()>& work, int repeats);

// One task on one table, from the arguments TASK FILE ROWS COLUMNS REPEATS.
struct Job {
  std::string file;
  std::size_t rows;
  std::size_t columns;
  int repeats;

  // Reads X, column after column, and then y.
  void read(std::span<double> X, std::span<double> y) const;

  // Prints how long `work` takes, and returns its last result.
  template <class Work>
  auto time(const Work& work) const {
    std::optional<decltype(work())> result;
    print_time([&] {
      result.reset();
      result.emplace(work());
    });
    return *std::move(result); // NOLINT(bugprone-unchecked-optional-access)
  }

  // Writes the numbers that the contestants must agree on to FILE.answer.
  void answer(std::span<const double> numbers) const;

private:
  void print_time(const std::function<void()>& work) const;
};

// Runs the task that the arguments name, and returns the exit status.
int run(int argc, char** argv,
        const std::map<std::string, void (*)(const Job&)>& tasks);

} // namespace bench
