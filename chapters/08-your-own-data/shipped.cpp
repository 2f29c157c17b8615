module;

#include <filesystem>
#include <string>
#ifdef __APPLE__
#include <cstdint>
#include <mach-o/dyld.h>
#endif

module lsq.chapter8.shipped;

//| The tables lie at a fixed place beside the program, wherever it is started from.
std::string lsq::chapter8::shipped_file(const std::string& name) {
#ifdef __APPLE__
  std::uint32_t room = 4096;
  std::string self(room, '\0');
  _NSGetExecutablePath(self.data(), &room);
  const std::filesystem::path program = std::filesystem::canonical(self.c_str());
#else
  const std::filesystem::path program = std::filesystem::canonical("/proc/self/exe");
#endif
  return program.parent_path().parent_path() / "share/lsq/data" / name;
}
