#include "cli/host_lines.h"

#include "abi/layout.h"
#include "abi/wire.h"
#include "driver/support/error.h"
#include "driver/support/files.h"
#include "driver/support/process.h"

namespace softwarp::cli {

using namespace driver;

HostLines locate(const std::set<abi::HostCall>& calls) {
  if (calls.empty()) return {};
  const TemporaryFolder folder;
  const Path file = folder.path() / "calls";
  writeFile(file, abi::encode(std::vector(calls.begin(), calls.end())));
  const int status = Process({toolkitPath(abi::layout::kKernelCompiler), "locate", file}).wait();
  const auto lines = abi::decode<std::vector<abi::SourceLine>>(readFile(file).value_or(""));
  if (status != 0 || !lines || lines->size() != calls.size()) throw UserError("cannot read the program's line tables");
  HostLines result;
  auto line = lines->begin();
  for (const abi::HostCall& call : calls) result[call] = *line++;
  return result;
}

}  // namespace softwarp::cli
