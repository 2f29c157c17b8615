import lsq.cli;

int main(int argc, char** argv) {
  return lsq::run_command_line(argc, argv);
}
