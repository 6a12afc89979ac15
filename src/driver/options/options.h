// What an nvcc command line asks for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "driver/support/files.h"
#include "driver/support/process.h"

namespace softwarp::driver {

// The toolkit whose behaviour swcc has.
inline constexpr int kCudaMajor = 13;
inline constexpr int kCudaMinor = 0;
inline constexpr int kCudaBuild = 88;

// Where the build stops.
enum class Phase : uint8_t {
  Help,
  Version,
  ListCode,
  ListArch,
  Preprocess,
  Dependencies,
  Ptx,
  HostSource,
  Compile,
  Library,
  DeviceLink,
  Link,
  Run
};

enum class Language : uint8_t { Cuda, C, Cxx, LinkerInput };

struct Input {
  Path path;
  Language language;
};

struct DependencyOptions {
  bool wanted = false;
  bool systemHeaders = true;
  bool phonyTargets = false;
  Path file;
  std::string target;
};

struct Options {
  Phase phase = Phase::Link;
  std::vector<Input> inputs;
  std::optional<Language> language;  // -x
  Path output;
  Path outputFolder;
  DependencyOptions dependencies;

  // For every source, in GCC's spelling.
  std::string standard;
  Arguments macros;
  Arguments searchPaths;
  Arguments forcedIncludes;
  Arguments languageFlags;

  // Host code
  Path hostCompiler;
  Arguments hostFlags;

  // Device code
  bool relocatable = false;
  bool deviceDebug = false;
  bool fastMath = false;
  std::optional<bool> flushDenormals;  // unless said, as fastMath
  bool fuseMultiplyAdd = true;

  // Linking
  bool shared = false;
  bool linkRuntime = true;
  Arguments libraries;
  Arguments linkerFlags;
  Path archiver = "ar";
  Arguments archiverFlags;
  Arguments runArguments;

  // The driver itself
  bool forwardUnknown = false;
  bool verbose = false;
  bool dryRun = false;
  bool keep = false;
  Path keepFolder;
  Path inputRecord;
  Arguments optionsFiles;
};

// None if swcc does not know the extension.
std::optional<Language> languageByName(const Path& path);

// Throws a UserError for an unknown option or a bad value. NVCC_PREPEND_FLAGS and NVCC_APPEND_FLAGS count too.
Options parseCommandLine(const Arguments& arguments);

std::string helpText();

}  // namespace softwarp::driver
