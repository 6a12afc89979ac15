#include "runtime/code/variant_log.h"

#include <fmt/format.h>

#include "runtime/support/error.h"
#include "runtime/support/settings.h"

namespace softwarp::runtime {
namespace {

std::string extent(uint32_t value) { return value != 0 ? std::to_string(value) : "any"; }

std::string describeFacts(const abi::LaunchFacts& facts) {
  const abi::Dim3 block = facts.blockSize;
  std::string text = fmt::format("block {} x {} x {}", extent(block.x), extent(block.y), extent(block.z));
  for (const abi::FoldedArgument& folded : facts.folded) {
    text += fmt::format(", argument {} = {}", folded.parameter + 1, folded.value);
  }
  if (facts.isHot) text += ", hot";
  if (facts.checkAddresses) text += ", checked for host pointers";
  return text;
}

}  // namespace

void logVariant(const char* device, const abi::Request& request, const Compiled& compiled) {
  if (!settings().logsKernels) return;
  const abi::VariantInfo& variant = compiled.response.variant;
  std::string line = fmt::format("kernel {}; {}; device {}; engine {} ({})", demangled(request.kernel),
                                 describeFacts(request.facts), device, nameOf(variant.engine), variant.reason);
  if (!variant.widths.empty()) line += "; width " + variant.widths;
  line += fmt::format("; {} in {:.1f} ms; gathers {}", compiled.wasCached ? "cache hit" : "compiled",
                      static_cast<double>(compiled.time) / kMillisecond, variant.gathers.size());
  if (!variant.gathers.empty()) line += fmt::format(" ({})", fmt::join(variant.gathers, ", "));
  report(line);
}

}  // namespace softwarp::runtime
