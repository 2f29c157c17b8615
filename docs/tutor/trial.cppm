// Seeded inputs for an exercise, and a record of what a function makes of them.
// records.py reads the record: a line for each event, with tabs between its fields.
module;

#include <cmath>
#include <cstddef>
#include <cstdio>
#include <exception>
#include <initializer_list>
#include <new>
#include <span>
#include <string>
#include <sys/resource.h>
#include <sys/time.h>
#include <vector>

export module lsq.tutor;

import lsq.matrix;
import lsq.rng;

export namespace lsq::tutor {

/// One call of the function under test. The first trials are small and hold whole
/// numbers, so that a reader can follow them on paper. Later ones grow.
class Trial {
public:
  Trial(std::size_t index, std::FILE* record)
      : index_(index), record_(record), random_(index + 1) {}

  /// A number of rows, `least` or more.
  std::size_t rows(std::size_t least) {
    const std::size_t n = least + index_ * index_ / 24;
    std::fprintf(record_, "rows\t%zu\n", n);
    return n;
  }

  /// A number of features, from 1 to 4.
  std::size_t features() const { return 1 + (is_simple() ? index_ / 3 : index_ % 4); }

  /// A number from `low` to `high`, in hundredths. A simple trial gets `usual`.
  double number(double low, double high, double usual) {
    return is_simple() ? usual : hundredths(random_.uniform(low, high));
  }

  /// Numbers that are not all alike, around a centre of their own.
  Vector vector(std::size_t n) {
    const std::vector<std::size_t> whole = order(n + 4);
    const double centre = random_.uniform(-3, 3);
    const double spread = random_.uniform(1, 5);
    Vector v(n);
    for (std::size_t i = 0; i < n; ++i) {
      v[i] = is_simple() ? static_cast<double>(whole[i] + 1)
                         : hundredths(random_.normal(centre, spread));
    }
    return v;
  }

  /// A matrix with one such vector in each column.
  Matrix matrix(std::size_t n, std::size_t p) {
    Matrix X(n, p);
    for (std::size_t j = 0; j < p; ++j) {
      X.set_column(j, vector(n));
    }
    return X;
  }

  /// A column of ones, and then p features.
  Matrix design(std::size_t n, std::size_t p) {
    Matrix X = matrix(n, p + 1);
    X.set_column(0, Vector(n, 1));
    return X;
  }

  /// Chapter 1's samples, which are recorded as given.
  template <class Point>
  std::vector<Point> points(std::size_t n) {
    const Vector x = given("each x", vector(n));
    const Vector y = given("each y", vector(n));
    std::vector<Point> points;
    for (std::size_t i = 0; i < n; ++i) {
      points.push_back({x[i], y[i]});
    }
    return points;
  }

  /// The numbers 0 to n − 1, shuffled.
  std::vector<std::size_t> order(std::size_t n) { return random_.permutation(n); }

  /// Records an input under the name that the reader knows it by, and hands it back.
  template <class Value>
  Value given(const char* name, Value value) {
    write("given", name, value);
    return value;
  }

  /// Records something that the function returned.
  template <class Value>
  void result(const char* name, const Value& value) {
    write("result", name, value);
  }

private:
  bool is_simple() const { return index_ < 6; }
  static double hundredths(double x) { return std::round(100 * x) / 100; }

  void write(const char* event, const char* name, const std::string& shape,
             std::span<const double> entries) {
    std::fprintf(record_, "%s\t%s\t%s\t", event, name, shape.c_str());
    for (const double entry : entries) {
      std::fprintf(record_, "%.17g ", entry);
    }
    std::fputc('\n', record_);
  }
  void write(const char* event, const char* name, double x) {
    write(event, name, "", std::span(&x, 1));
  }
  void write(const char* event, const char* name, std::size_t count) {
    write(event, name, static_cast<double>(count));
  }
  void write(const char* event, const char* name, const Vector& v) {
    write(event, name, std::to_string(v.size()), v);
  }
  void write(const char* event, const char* name, const std::vector<std::size_t>& v) {
    write(event, name, Vector(std::vector<double>(v.begin(), v.end())));
  }
  void write(const char* event, const char* name, const Matrix& X) {
    const Matrix by_rows = transpose(X);
    write(event, name, std::to_string(X.rows()) + " " + std::to_string(X.columns()),
          by_rows.entries());
  }

  std::size_t index_;
  std::FILE* record_;
  NumpyRandom random_;
};

/// Puts one version of an exercise's function through a trial.
using Candidate = void (*)(Trial&);

/// The program's `main`. Its arguments are the file to record in, the number of a
/// candidate, the first trial and one past the last.
int serve(char** argv, std::initializer_list<Candidate> candidates);

} // namespace lsq::tutor

namespace lsq::tutor {

// A runaway loop must not fill the reader's memory or disk.
void limit_resources() {
  const rlimit memory{2UL << 30U, 2UL << 30U};
  const rlimit printing{8UL << 20U, 8UL << 20U};
  const rlimit core_dump{0, 0};
  setrlimit(RLIMIT_AS, &memory);
  setrlimit(RLIMIT_FSIZE, &printing);
  setrlimit(RLIMIT_CORE, &core_dump);
}

// This clock counts the processor's time, so a busy machine fails no right answer.
void allow_one_second() {
  const itimerval once{.it_value = {.tv_sec = 1}};
  setitimer(ITIMER_PROF, &once, nullptr);
}

int serve(char** argv, std::initializer_list<Candidate> candidates) {
  std::FILE* record = std::fopen(argv[1], "w");
  if (record == nullptr) {
    std::perror(argv[1]);
    return 2;
  }
  // What was written before a crash has to survive it.
  std::setvbuf(record, nullptr, _IOLBF, BUFSIZ);
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  limit_resources();

  const Candidate candidate = std::span(candidates)[std::stoul(argv[2])];
  for (std::size_t index = std::stoul(argv[3]); index < std::stoul(argv[4]); ++index) {
    std::fputs("begin\n", record);
    allow_one_second();
    try {
      Trial trial(index, record);
      candidate(trial);
    } catch (const std::bad_alloc&) {
      throw; // Every further trial would only fill the memory again.
    } catch (const std::exception& error) {
      const std::string message = error.what();
      std::fprintf(record, "threw\t%s\n",
                   message.substr(0, message.find('\n')).c_str());
    } catch (...) {
      std::fputs("threw\tsomething that is not a std::exception\n", record);
    }
    std::fputs("end\n", record);
  }
  return std::fclose(record);
}

} // namespace lsq::tutor
