module;

#include <string>
#include <string_view>
#include <vector>

export module lsq.analysis:files;

export namespace lsq {

/// Replaces a file in one step: after a crash or a full disk, the old one is still there.
void write_atomically(const std::string& path, std::string_view contents);

/// Throws if one of the outputs, or standard output, is one of the inputs under any of
/// its names; if two outputs are one file; or if an output cannot be written.
/// An input of "-" is standard input.
void require_safe_outputs(const std::vector<std::string>& inputs,
                          const std::vector<std::string>& outputs);

} // namespace lsq
