#include "driver/frontend/clang_flags.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>

#include "driver/toolkit_flags.h"

namespace softwarp::driver {
namespace {

// Clang's complaints about what is normal in CUDA code, or about flags that were meant for GCC.
constexpr const char* kSilencedWarnings[] = {"c++11-narrowing",
                                             "register",
                                             "reserved-user-defined-literal",
                                             "vla-cxx-extension",
                                             "cuda-compat",
                                             "pass-failed",
                                             "unknown-cuda-version",
                                             "unknown-warning-option",
                                             "ignored-optimization-argument",
                                             "unused-command-line-argument"};

// Errors to Clang, warnings to nvcc.
constexpr const char* kMereWarnings[] = {"return-mismatch", "address-of-temporary", "non-pod-varargs", "parentheses",
                                         "increment-bool"};

void addFrontendFlags(Arguments& to, const Arguments& flags) {
  for (const std::string& flag : flags) append(to, {"-Xclang", flag});
}

bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return text.starts_with(prefix); });
}

// Headers that we include for the user test reserved names, and a few others.
bool affectsPreamble(std::string_view macroFlag) { return startsWithAny(macroFlag.substr(2), {"_", "NDEBUG", "CUDA"}); }

Arguments commonFlags(const Options& options) {
  Arguments flags = {Path(SOFTWARP_LLVM_TOOLS) / "clang++", "-x", "cuda", "--offload-arch=sm_80",
                     "--no-offload-new-driver"};
  append(flags, {"-nocudainc", "-nocudalib", "--cuda-path=" + toolkitPath("").string(), "-D__CUDACC__"});
  append(flags, toolkitFlags());
  append(flags, {"-idirafter", SOFTWARP_GCC_INCLUDES});  // for omp.h and the like
  flags.push_back("-std=" + (options.standard.empty() ? "gnu++17" : options.standard));
  flags.emplace_back("-fno-strict-return");  // as with nvcc, a function that forgets its `return` still returns
  for (const std::string warning : kSilencedWarnings) flags.push_back("-Wno-" + warning);
  for (const std::string warning : kMereWarnings) flags.push_back("-Wno-error=" + warning);
  flags.emplace_back("-Werror=unicode-whitespace");  // nvcc refuses a no-break space
  // Older versions get a launch protocol that CUDA has dropped.
  addFrontendFlags(flags, {"-target-sdk-version=12.8"});
  if (options.relocatable) addFrontendFlags(flags, {"-fgpu-rdc", "-D__CUDACC_RDC__"});
  if (options.deviceDebug) flags.emplace_back("-D__CUDACC_DEBUG__");
  append(flags, options.languageFlags);
  return flags;
}

// nvcc has the host compiler preprocess device code too, and both sides have to agree on types.
Arguments hostFlagsForDevice(const Arguments& hostFlags) {
  Arguments flags;
  for (auto flag = hostFlags.begin(); flag != hostFlags.end(); ++flag) {
    if (*flag == "-fopenmp") flags.emplace_back("-D_OPENMP=202011");
    if (!startsWithAny(*flag, {"-D",
                               "-U",
                               "-I",
                               "-isystem",
                               "-iquote",
                               "-idirafter",
                               "-include",
                               "-W",
                               "-w",
                               "-std",
                               "-fsigned-char",
                               "-funsigned-char",
                               "-fshort-",
                               "-fno-exceptions",
                               "-fno-rtti",
                               "-fms-extensions",
                               "-fconstexpr-",
                               "-ftemplate-",
                               "-fwrapv",
                               "-ffile-prefix-map",
                               "-fdebug-prefix-map",
                               "-fdiagnostics-",
                               "--sysroot",
                               "--gcc-"})) {
      continue;
    }
    flags.push_back(*flag);
    if (flag + 1 != hostFlags.end() && !flag[1].starts_with("-")) flags.push_back(*++flag);
  }
  return flags;
}

// The bitcode is left unoptimized, since the kernel compiler specializes and instruments it first.
Arguments deviceFlags(const Options& options) {
  Arguments flags = {"--cuda-device-only",   "--cuda-feature=+ptx85",   "-S", "-emit-llvm", "-O2",
                     "-fno-strict-aliasing", "-fno-discard-value-names"};
  addFrontendFlags(flags, {"-disable-llvm-passes", "-dwarf-version=5",
                           options.deviceDebug ? "-debug-info-kind=limited" : "-debug-info-kind=line-tables-only"});
  if (!options.fuseMultiplyAdd) flags.emplace_back("-ffp-contract=off");
  if (options.fastMath) flags.emplace_back("-fgpu-approx-transcendentals");
  if (options.flushDenormals.value_or(options.fastMath)) flags.emplace_back("-fgpu-flush-denormals-to-zero");
  append(flags, hostFlagsForDevice(options.hostFlags));
  return flags;
}

Arguments hostFlags(const Options& options) {
  Arguments flags = {"--cuda-host-only", "-c", "-gline-tables-only"};
  // Programs check a kernel's wrapped integers against the host's. GCC mostly lets those wrap too; Clang would not.
  flags.emplace_back("-fwrapv");
  if (options.shared) flags.emplace_back("-fPIC");
  append(flags, options.hostFlags);
  return flags;
}

// Tells this file's static kernels and variables from those of others. One source may be built with several macros.
std::string unitIdentifier(const Options& options, const Path& source) {
  const std::string identity = std::filesystem::absolute(source).string() + quoteCommand(options.macros);
  return "-cuid=" + llvm::utohexstr(llvm::xxh3_64bits(identity));
}

}  // namespace

ClangFlags clangFlags(const Options& options, const Path& source, Side side) {
  ClangFlags flags = {commonFlags(options), options.searchPaths};
  append(flags.preamble, side == Side::Device ? deviceFlags(options) : hostFlags(options));
  for (const std::string& macro : options.macros)
    (affectsPreamble(macro) ? flags.preamble : flags.source).push_back(macro);
  append(flags.source, options.forcedIncludes);
  append(flags.source, {unitIdentifier(options, source), source});
  return flags;
}

}  // namespace softwarp::driver
