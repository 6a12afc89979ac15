// Every option of nvcc, and what swcc does with it.
#include "driver/options/option_table.h"

#include <algorithm>
#include <cctype>

#include "driver/support/error.h"

namespace softwarp::driver {
namespace {

using Value = const std::string&;

// The position of `value` among the choices.
size_t choose(Value value, std::initializer_list<std::string_view> choices) {
  const auto* found = std::ranges::find(choices, value);
  if (found != choices.end()) return found - choices.begin();
  std::string list;
  for (const std::string_view choice : choices) list.append(list.empty() ? "" : ", ").append(choice);
  throw UserError("'" + value + "' is not one of " + list);
}

bool truth(Value value) { return choose(value, {"false", "true"}) == 1; }

template <Phase Last>
void stopAfter(Options& options, Value) {
  options.phase = std::min(options.phase, Last);
}

template <auto Field>
void enable(Options& options, Value) {
  options.*Field = true;
}

template <auto Field>
void assignTruth(Options& options, Value value) {
  options.*Field = truth(value);
}

template <auto Field>
void assign(Options& options, Value value) {
  options.*Field = value;
}

template <auto Field>
void add(Options& options, Value value) {
  (options.*Field).push_back(value);
}

template <bool SystemHeaders, Phase Last>
void wantDependencies(Options& options, Value value) {
  options.dependencies.wanted = true;
  options.dependencies.systemHeaders = SystemHeaders;
  stopAfter<Last>(options, value);
}

template <bool Relocatable>
void compileDeviceCode(Options& options, Value value) {
  options.relocatable = Relocatable;
  stopAfter<Phase::Compile>(options, value);
}

// For an option that only tunes NVIDIA's tools, or asks for what is always so.
void ignore(Options&, Value) {}

void ignoreTruth(Options&, Value value) { truth(value); }

void refuse(Options&, Value) { throw UserError("swcc does not support this option"); }

// Whatever is asked for, device code is compiled once, for compute capability 8.0.
void checkArchitecture(Options&, Value value) {
  for (const std::string_view prefix : {"sm_", "compute_", "lto_"}) {
    if (value.starts_with(prefix) && std::isdigit(static_cast<unsigned char>(value[prefix.size()]))) return;
  }
  if (value == "native" || value == "all" || value == "all-major") return;
  throw UserError("'" + value + "' is not a GPU architecture, such as sm_80, compute_80 or native");
}

// One piece of arch=compute_80,code=[sm_80,compute_80].
void checkCodePiece(Options& options, Value value) {
  std::string name = value.substr(value.find('=') + 1);
  std::erase_if(name, [](char c) { return c == '[' || c == ']'; });
  checkArchitecture(options, name);
}

void setLanguage(Options& options, Value value) {
  options.language = static_cast<Language>(choose(value, {"cu", "c", "c++"}));
}

void setStandard(Options& options, Value value) {
  // Our headers need C++11, which takes nearly all older code.
  options.standard = choose(value, {"c++03", "c++11", "c++14", "c++17", "c++20"}) == 0 ? "c++11" : value;
}

void setDefaultStream(Options& options, Value value) {
  if (choose(value, {"per-thread", "legacy", "null"}) == 0) {
    options.macros.emplace_back("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
  }
}

void makeWarningsErrors(Options& options, Value value) {
  if (value == "all-warnings") options.languageFlags.emplace_back("-Werror");
  if (value == "reorder" || value == "deprecated-declarations") options.languageFlags.push_back("-Werror=" + value);
}

// A real toolkit's headers would hide ours, and need nvcc.
template <bool System>
void addIncludePath(Options& options, Value value) {
  std::error_code ignored;
  if (std::filesystem::exists(Path(value) / "crt/host_config.h", ignored)) return;
  append(options.searchPaths, {System ? "-isystem" : "-I", value});
}

void allowExtendedLambdas(Options& options, Value) { options.macros.emplace_back("-D__CUDACC_EXTENDED_LAMBDA__"); }

using enum Takes;

// clang-format off
constexpr Option kOptions[] = {
    // Phases
    {"help", "h", Nothing, stopAfter<Phase::Help>, "Print this text"},
    {"version", "V", Nothing, stopAfter<Phase::Version>, "Print the version"},
    {"list-gpu-code", "code-ls", Nothing, stopAfter<Phase::ListCode>},
    {"list-gpu-arch", "arch-ls", Nothing, stopAfter<Phase::ListArch>},
    {"preprocess", "E", Nothing, stopAfter<Phase::Preprocess>, "Only preprocess"},
    {"generate-dependencies", "M", Nothing, wantDependencies<true, Phase::Dependencies>, "Only write a Make rule"},
    {"generate-nonsystem-dependencies", "MM", Nothing, wantDependencies<false, Phase::Dependencies>, "As -M, without system headers"},
    {"generate-dependencies-with-compile", "MD", Nothing, wantDependencies<true, Phase::Run>, "Compile and write a Make rule"},
    {"generate-nonsystem-dependencies-with-compile", "MMD", Nothing, wantDependencies<false, Phase::Run>, "As -MD, without system headers"},
    {"ptx", "ptx", Nothing, stopAfter<Phase::Ptx>, "Compile each CUDA source's device code to PTX"},
    {"cuda", "cuda", Nothing, stopAfter<Phase::HostSource>, "Turn each CUDA source into one for the host compiler"},
    {"compile", "c", Nothing, stopAfter<Phase::Compile>, "Compile each source to an object"},
    {"device-c", "dc", Nothing, compileDeviceCode<true>, "As -c -rdc=true"},
    {"device-w", "dw", Nothing, compileDeviceCode<false>},
    {"lib", "lib", Nothing, stopAfter<Phase::Library>, "Make a static library"},
    {"device-link", "dlink", Nothing, stopAfter<Phase::DeviceLink>, "Check that relocatable device code links"},
    {"link", "link", Nothing, ignore},
    {"run", "run", Nothing, [](Options& o, Value) { if (o.phase == Phase::Link) o.phase = Phase::Run; }, "Link, then run"},
    {"shared", "shared", Nothing, enable<&Options::shared>, "Link a shared library"},

    // Files
    {"output-file", "o", One, assign<&Options::output>, "Name the output"},
    {"output-directory", "odir", One, assign<&Options::outputFolder>, "Folder for outputs that -o does not name"},
    {"x", "x", One, setLanguage, "Language of all sources: cu, c or c++"},
    {"dependency-output", "MF", One, [](Options& o, Value v) { o.dependencies.file = v; }, "File for the Make rule"},
    {"dependency-target-name", "MT", One, [](Options& o, Value v) { o.dependencies.target = v; }, "Target of the Make rule"},
    {"generate-dependency-targets", "MP", Nothing, [](Options& o, Value) { o.dependencies.phonyTargets = true; }, "Add an empty rule for each header"},
    {kOptionsFile, "optf", List, ignore, "Read more options from a file"},

    // Preprocessor and language
    {"define-macro", "D", List, [](Options& o, Value v) { o.macros.push_back("-D" + v); }, "Define a macro"},
    {"undefine-macro", "U", List, [](Options& o, Value v) { o.macros.push_back("-U" + v); }, "Undefine a macro"},
    {"include-path", "I", List, addIncludePath<false>, "Search a folder for headers"},
    {"system-include", "isystem", List, addIncludePath<true>, "Search a folder for system headers"},
    {"pre-include", "include", List, [](Options& o, Value v) { append(o.forcedIncludes, {"-include", v}); }, "Include a header first"},
    {"std", "std", One, setStandard, "c++11, c++14, c++17 (the default) or c++20"},
    {"ftemplate-depth", "ftemplate-depth", One, [](Options& o, Value v) { o.languageFlags.push_back("-ftemplate-depth=" + v); }},
    {"ftemplate-backtrace-limit", "ftemplate-backtrace-limit", One, [](Options& o, Value v) { o.languageFlags.push_back("-ftemplate-backtrace-limit=" + v); }},
    {"no-exceptions", "noeh", Nothing, [](Options& o, Value) { o.languageFlags.emplace_back("-fno-exceptions"); }},
    {"extended-lambda", "extended-lambda", Nothing, allowExtendedLambdas},
    {"expt-extended-lambda", "expt-extended-lambda", Nothing, allowExtendedLambdas},
    {"expt-relaxed-constexpr", "expt-relaxed-constexpr", Nothing, [](Options& o, Value) { o.macros.emplace_back("-D__CUDACC_RELAXED_CONSTEXPR__"); }},
    {"default-stream", "default-stream", One, setDefaultStream, "legacy (the default) or per-thread"},

    // Warnings
    {"disable-warnings", "w", Nothing, [](Options& o, Value) { o.languageFlags.emplace_back("-w"); }, "Print no warnings"},
    {"Werror", "Werror", List, makeWarningsErrors, "With all-warnings, make warnings errors"},
    {"Wreorder", "Wreorder", Nothing, [](Options& o, Value) { o.languageFlags.emplace_back("-Wreorder"); }},
    {"Wno-deprecated-declarations", "Wno-deprecated-declarations", Nothing, [](Options& o, Value) { o.languageFlags.emplace_back("-Wno-deprecated-declarations"); }},

    // Host code
    {"compiler-bindir", "ccbin", One, assign<&Options::hostCompiler>, "Compiler for .c and .cpp files, and for linking"},
    {"compiler-options", "Xcompiler", Words, add<&Options::hostFlags>, "Pass options to the host compiler"},
    {"optimize", "O", One, [](Options& o, Value v) { o.hostFlags.push_back("-O" + v); }, "Optimize host code"},
    {"debug", "g", Nothing, [](Options& o, Value) { o.hostFlags.emplace_back("-g"); }, "Debug information for host code"},
    {"profile", "pg", Nothing, [](Options& o, Value) { o.hostFlags.emplace_back("-pg"); }},
    {"machine", "m", One, [](Options&, Value v) { choose(v, {"64"}); }},
    {"m64", "m64", Nothing, ignore},

    // Device code
    {"gpu-architecture", "arch", One, checkArchitecture, "Any architecture; __CUDA_ARCH__ is 800"},
    {"gpu-code", "code", Words, checkArchitecture},
    {"generate-code", "gencode", Words, checkCodePiece, "As -arch"},
    {"relocatable-device-code", "rdc", One, assignTruth<&Options::relocatable>, "With true, device code may span files"},
    {"device-debug", "G", Nothing, enable<&Options::deviceDebug>, "Make device code debuggable"},
    {"use_fast_math", "use_fast_math", Nothing, enable<&Options::fastMath>, "Approximate math functions, and -ftz=true"},
    {"ftz", "ftz", One, assignTruth<&Options::flushDenormals>, "With true, flush float denormals to zero"},
    {"fmad", "fmad", One, assignTruth<&Options::fuseMultiplyAdd>, "With false, never fuse a multiply and an add"},
    {"prec-div", "prec-div", One, ignoreTruth},
    {"prec-sqrt", "prec-sqrt", One, ignoreTruth},

    // Linking
    {"library", "l", List, add<&Options::libraries>, "Link a library"},
    {"library-path", "L", List, [](Options& o, Value v) { o.linkerFlags.push_back("-L" + v); }, "Search a folder for libraries"},
    {"linker-options", "Xlinker", Words, [](Options& o, Value v) { append(o.linkerFlags, {"-Xlinker", v}); }, "Pass options to the linker"},
    {"cudart", "cudart", One, [](Options& o, Value v) { o.linkRuntime = choose(v, {"none", "shared", "static"}) != 0; }},
    {"archiver-binary", "arbin", One, assign<&Options::archiver>},
    {"archive-options", "Xarchive", Words, add<&Options::archiverFlags>},
    {"run-args", "run-args", List, add<&Options::runArguments>, "Arguments for -run"},

    // The driver
    {"forward-unknown-to-host-compiler", "forward-unknown-to-host-compiler", Nothing, enable<&Options::forwardUnknown>, "Treat unknown options as -Xcompiler's"},
    {"forward-unknown-to-host-linker", "forward-unknown-to-host-linker", Nothing, enable<&Options::forwardUnknown>},
    {"forward-unknown-opts", "forward-unknown-opts", Nothing, enable<&Options::forwardUnknown>},
    {"verbose", "v", Nothing, enable<&Options::verbose>, "Print each step"},
    {"dryrun", "dryrun", Nothing, enable<&Options::dryRun>, "Print each step and run none"},
    {"keep", "keep", Nothing, enable<&Options::keep>, "Keep each source's NAME.image, NAME.bc and NAME.o"},
    {"save-temps", "save-temps", Nothing, enable<&Options::keep>},
    {"keep-dir", "keep-dir", One, assign<&Options::keepFolder>, "Folder for what --keep keeps"},
    {"record-inputs", "record-inputs", One, assign<&Options::inputRecord>, "List every path that the build looked at (swcc only)"},

    // Accepted, with nothing to do
    {"allow-unsupported-compiler", "allow-unsupported-compiler", Nothing, ignore},
    {"brief-diagnostics", "brief-diag", One, ignoreTruth},
    {"compress-mode", "compress-mode", One, ignore},
    {"cudadevrt", "cudadevrt", One, ignore},
    {"device-entity-has-hidden-visibility", "device-entity-has-hidden-visibility", One, ignoreTruth},
    {"device-stack-protector", "device-stack-protector", One, ignoreTruth},
    {"diag-error", "diag-error", List, ignore},
    {"diag-suppress", "diag-suppress", List, ignore},
    {"diag-warn", "diag-warn", List, ignore},
    {"display-error-number", "err-no", Nothing, ignore},
    {"dlink-time-opt", "dlto", Nothing, ignore},
    {"dont-use-profile", "noprof", Nothing, ignore},
    {"dopt", "dopt", One, ignore},
    {"entries", "e", List, ignore},
    {"extensible-whole-program", "ewp", Nothing, ignore},
    {"extra-device-vectorization", "extra-device-vectorization", Nothing, ignore},
    {"fatbin-options", "Xfatbin", Words, ignore},
    {"frandom-seed", "frandom-seed", One, ignore},
    {"gen-opt-lto", "gen-opt-lto", Nothing, ignore},
    {"generate-line-info", "lineinfo", Nothing, ignore},
    {"jobserver", "jobserver", Nothing, ignore},
    {"jump-table-density", "jtd", One, ignore},
    {"keep-device-functions", "keep-device-functions", Nothing, ignore},
    {"libdevice-directory", "ldir", One, ignore},
    {"lto", "lto", Nothing, ignore},
    {"maxrregcount", "maxrregcount", One, ignore},
    {"no-compress", "no-compress", Nothing, ignore},
    {"no-device-link", "nodlink", Nothing, ignore},
    {"no-display-error-number", "no-err-no", Nothing, ignore},
    {"no-host-device-initializer-list", "nohdinitlist", Nothing, ignore},
    {"no-host-device-move-forward", "nohdmoveforward", Nothing, ignore},
    {"nvlink-options", "Xnvlink", Words, ignore},
    {"objdir-as-tempdir", "objtemp", Nothing, ignore},
    {"Ofast-compile", "Ofc", One, ignore},
    {"opencc-options", "Xopencc", Words, ignore},
    {"optimization-info", "opt-info", List, ignore},
    {"ptxas-options", "Xptxas", Words, ignore},
    {"resource-usage", "res-usage", Nothing, ignore},
    {"restrict", "restrict", Nothing, ignore},
    {"source-in-ptx", "src-in-ptx", Nothing, ignore},
    {"split-compile", "split-compile", One, ignore},
    {"split-compile-extended", "split-compile-extended", One, ignore},
    {"static-global-template-stub", "static-global-template-stub", One, ignoreTruth},
    {"target-directory", "target-dir", One, ignore},
    {"threads", "t", One, ignore},
    {"use-local-env", "use-local-env", Nothing, ignore},
    {"Wdefault-stream-launch", "Wdefault-stream-launch", Nothing, ignore},
    {"Wext-lambda-captures-this", "Wext-lambda-captures-this", Nothing, ignore},
    {"Wmissing-launch-bounds", "Wmissing-launch-bounds", Nothing, ignore},
    {"Wno-deprecated-gpu-targets", "Wno-deprecated-gpu-targets", Nothing, ignore},
    {"Xcicc", "Xcicc", Words, ignore},
    {"Xcudafe", "Xcudafe", Words, ignore},

    // Refused, since carrying on would give something else than was asked for
    {"augment-host-linker-script", "aug-hls", Nothing, refuse},
    {"clean-targets", "clean", Nothing, refuse},
    {"compile-as-tools-patch", "astoolspatch", Nothing, refuse},
    {"cubin", "cubin", Nothing, refuse},
    {"fatbin", "fatbin", Nothing, refuse},
    {"fdevice-syntax-only", "fdevice-syntax-only", Nothing, refuse},
    {"fdevice-time-trace", "fdevice-time-trace", One, refuse},
    {"host-linker-script", "hls", One, refuse},
    {"ltoir", "ltoir", Nothing, refuse},
    {"optix-ir", "optix-ir", Nothing, refuse},
    {"relocatable-link", "r", Nothing, refuse},
    {"relocatable-ptx", "reloc-ptx", Nothing, refuse},
    {"sanitize", "sanitize", One, refuse},
    {"time", "time", One, refuse},
};
// clang-format on

}  // namespace

std::span<const Option> optionTable() { return kOptions; }

}  // namespace softwarp::driver
