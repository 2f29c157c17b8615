module;

#include <cstddef>

export module lsq.kernels:threads;

namespace lsq::kernels {

// Calls call(task, 0), call(task, 1) and so on. It keeps <thread> out of the interface.
void run_tasks(std::size_t count, double work, const void* task,
               void (*call)(const void*, std::size_t));

} // namespace lsq::kernels

export namespace lsq::kernels {

/// Makes the whole process share big jobs among this many threads. 0, the default,
/// means one for each core that the process may use.
void use_threads(std::size_t count);

/// How many threads a job deserves. `work` is about how many numbers it reads from
/// memory, or a tenth of its multiplications if that is more. Small jobs get one.
std::size_t threads_for(double work);

/// Calls task(0) to task(count - 1), on threads_for() threads that end before it returns.
/// Inside a task it starts no more. If tasks throw, the earliest one's error is rethrown.
template <class Task>
void in_parallel(std::size_t count, double work, const Task& task) {
  run_tasks(count, work, &task, [](const void* erased, std::size_t index) {
    (*static_cast<const Task*>(erased))(index);
  });
}

/// Rows cut into at most 64 runs. The cuts depend only on the arguments, so adding up
/// one result for each slab, in order, gives the same bits with any number of threads.
class Slabs {
public:
  /// Cuts `rows` rows into nearly equal slabs, of about `least` rows or more.
  Slabs(std::size_t rows, std::size_t least);

  /// The number of slabs: a power of two.
  std::size_t count() const { return count_; }
  /// The first row of a slab: a multiple of 8.
  std::size_t first(std::size_t slab) const;
  /// Just past the last row of a slab.
  std::size_t end(std::size_t slab) const { return first(slab + 1); }

private:
  std::size_t rows_;
  std::size_t count_ = 1;
};

} // namespace lsq::kernels
