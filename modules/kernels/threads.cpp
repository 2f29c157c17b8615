module;

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <thread>
#include <vector>

#ifdef __linux__
#include <sched.h>
#endif

module lsq.kernels;

namespace lsq::kernels {
namespace {

// Starting and ending a thread takes about as long as reading a third of this.
constexpr double work_for_a_thread = 400'000;

std::atomic<std::size_t> chosen_threads = 0;
thread_local bool inside_task = false;

std::size_t usable_cores() {
#ifdef __EMSCRIPTEN__
  return 1;
#else
#ifdef __linux__
  if (cpu_set_t cores; sched_getaffinity(0, sizeof(cores), &cores) == 0) {
    return static_cast<std::size_t>(CPU_COUNT(&cores));
  }
#endif
  return std::max(1U, std::thread::hardware_concurrency());
#endif
}

} // namespace

void use_threads(std::size_t count) {
  chosen_threads = count;
}

std::size_t threads_for(double work) {
  if (inside_task || work < 2 * work_for_a_thread) {
    return 1;
  }
  const std::size_t chosen = chosen_threads;
  const auto available = static_cast<double>(chosen > 0 ? chosen : usable_cores());
  return static_cast<std::size_t>(std::min(available, work / work_for_a_thread));
}

// No thread outlives the call, so there is no pool for callers' own threads to contend
// for, or for fork() to leave broken.
void run_tasks(std::size_t count, double work, const void* task,
               void (*call)(const void*, std::size_t)) {
  const std::size_t threads = count > 1 ? std::min(count, threads_for(work)) : 1;
  if (threads == 1) {
    for (std::size_t index = 0; index < count; ++index) {
      call(task, index);
    }
    return;
  }

  std::atomic<std::size_t> next = 0;
  std::vector<std::exception_ptr> errors(count);
  const auto take_tasks = [&] {
    inside_task = true;
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        call(task, index);
      } catch (...) {
        errors[index] = std::current_exception();
        next = count;
      }
    }
    inside_task = false;
  };
  std::vector<std::thread> others;
  try {
    while (others.size() + 1 < threads) {
      others.emplace_back(take_tasks);
    }
  } catch (const std::exception&) { // NOLINT(bugprone-empty-catch)
    // The system has no more threads to give. Those that we have will do all the tasks.
  }
  take_tasks();
  for (std::thread& other : others) {
    other.join();
  }
  for (const std::exception_ptr& error : errors) {
    if (error) {
      std::rethrow_exception(error);
    }
  }
}

Slabs::Slabs(std::size_t rows, std::size_t least) : rows_(rows) {
  //| Halve the slabs for as long as they stay tall enough to be worth a result each.
  //| The number of threads plays no part.
  while (count_ < 64 && rows / (2 * count_) >= std::max(least, lanes)) {
    count_ *= 2;
  }
}

std::size_t Slabs::first(std::size_t slab) const {
  const std::size_t packs = rows_ / lanes;
  const std::size_t before = packs / count_ * slab + packs % count_ * slab / count_;
  return slab < count_ ? before * lanes : rows_;
}

} // namespace lsq::kernels
