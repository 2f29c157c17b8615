#include "job.hpp"

#include <algorithm>
#include <benchmark/benchmark.h>
#include <cstdio>
#include <fstream>
#include <limits>
#include <stdexcept>
#include <vector>

namespace bench {
namespace {

struct BestTime : benchmark::BenchmarkReporter {
  double seconds = std::numeric_limits<double>::infinity();

  bool ReportContext(const Context& /*machine*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type == Run::RT_Iteration) {
        seconds = std::min(seconds, run.GetAdjustedRealTime());
      }
    }
  }
};

} // namespace

double best_seconds(const std::function<void()>& work, int repeats) {
  const auto loop = [&](benchmark::State& state) {
    while (state.KeepRunning()) {
      work();
    }
  };
  benchmark::RegisterBenchmark("work", loop)
      ->UseRealTime()
      ->Unit(benchmark::kSecond)
      ->MinTime(0.02) // As in timing.py.
      ->Repetitions(repeats);
  BestTime best;
  benchmark::RunSpecifiedBenchmarks(&best);
  benchmark::ClearRegisteredBenchmarks();
  return best.seconds;
}

void Job::read(std::span<double> X, std::span<double> y) const {
  std::ifstream in(file, std::ios::binary);
  for (const std::span<double> part : {X, y}) {
    in.read(reinterpret_cast<char*>(part.data()),
            static_cast<std::streamsize>(part.size_bytes()));
  }
  if (!in) {
    throw std::runtime_error("cannot read a table of that shape from " + file);
  }
}

void Job::answer(std::span<const double> numbers) const {
  std::ofstream out(file + ".answer", std::ios::binary);
  out.write(reinterpret_cast<const char*>(numbers.data()),
            static_cast<std::streamsize>(numbers.size_bytes()));
  if (!out.flush()) {
    throw std::runtime_error("cannot write " + file + ".answer");
  }
}

void Job::print_time(const std::function<void()>& work) const {
  std::printf("%.6e\n", best_seconds(work, repeats));
}

int run(int argc, char** argv,
        const std::map<std::string, void (*)(const Job&)>& tasks) {
  try {
    if (argc != 6 || !tasks.contains(argv[1])) {
      throw std::invalid_argument("./book bench runs this program, with the arguments "
                                  "TASK FILE ROWS COLUMNS REPEATS");
    }
    tasks.at(argv[1])(
        {argv[2], std::stoul(argv[3]), std::stoul(argv[4]), std::stoi(argv[5])});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}

} // namespace bench
