#include "cli/commands.h"
#include "cli/program.h"

namespace softwarp::cli {

int run(const driver::Arguments& arguments) {
  const Program program("run", arguments);
  if (!program.isTemporary()) driver::replaceProcess(program.file(), program.arguments());
  return driver::Process(program.file(), program.arguments()).wait();
}

}  // namespace softwarp::cli
