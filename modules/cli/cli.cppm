/// @file
/// The `lsq` command: `lsq fit` and `lsq predict`.
export module lsq.cli;

export namespace lsq {

/// Does what the arguments of `lsq` ask, and returns its exit status. Bad input gives
/// one message on standard error, and 2.
int run_command_line(int argc, char** argv);

} // namespace lsq
