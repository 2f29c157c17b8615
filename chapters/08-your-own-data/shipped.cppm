// Where the chapter's own tables are.
module;

#include <string>

export module lsq.chapter8.shipped;

export namespace lsq::chapter8 {

std::string shipped_file(const std::string& name);

} // namespace lsq::chapter8
