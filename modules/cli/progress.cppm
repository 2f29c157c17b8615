module;

#include <atomic>
#include <chrono>
#include <cstdio>
#include <future>
#include <string>
#include <thread>
#include <unistd.h>

module lsq.cli:progress;

namespace lsq::command {

// While it lives, a terminal shows the stage of any work that takes over half a second.
// It leaves nothing behind, and writes nothing to a file or a pipe.
class Progress {
public:
  explicit Progress(const std::string& input) {
    const bool user_is_typing = input == "-" && isatty(STDIN_FILENO) != 0;
    if (isatty(STDERR_FILENO) != 0 && !user_is_typing) {
      ticker_ = std::thread([this, done = done_.get_future()] { tick_until(done); });
    }
  }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() {
    if (ticker_.joinable()) {
      done_.set_value();
      ticker_.join();
    }
  }

  void begin(const char* stage) { stage_ = stage; }

private:
  void tick_until(const std::future<void>& done) const {
    using namespace std::chrono_literals;
    const auto start = std::chrono::steady_clock::now();
    if (done.wait_for(500ms) == std::future_status::ready) {
      return;
    }
    do {
      const std::chrono::duration<double> spent =
          std::chrono::steady_clock::now() - start;
      std::fprintf(stderr, "\r%s… %.1f s\x1B[K", stage_.load(), spent.count());
    } while (done.wait_for(100ms) != std::future_status::ready);
    std::fputs("\r\x1B[K", stderr);
  }

  std::atomic<const char*> stage_ = "Reading";
  std::promise<void> done_;
  std::thread ticker_;
};

} // namespace lsq::command
