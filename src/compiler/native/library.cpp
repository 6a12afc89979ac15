#include "compiler/native/library.h"

#include <lld/Common/Driver.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/Object/ObjectFile.h>
#include <sys/mman.h>
#include <unistd.h>

#include "compiler/nvptx/passes.h"
#include "compiler/support/errors.h"

LLD_HAS_DRIVER(elf)

namespace softwarp::compiler {

namespace {

// lld works only on files. These live in memory, so that no folder need be writable.
class MemoryFile {
 public:
  explicit MemoryFile(StringRef contents) { stream_ << contents; }
  int descriptor() const { return descriptor_; }
  const char* path() const { return path_.c_str(); }

 private:
  int descriptor_ = memfd_create("kernel", MFD_CLOEXEC);
  raw_fd_ostream stream_{descriptor_, /*shouldClose=*/true, /*unbuffered=*/true};
  std::string path_ = formatv("/proc/self/fd/{0}", descriptor_);
};

}  // namespace

std::string generateCode(Module& module, const Target& target, CodeGenFileType type, bool optimize) {
  SmallString<0> code;
  raw_svector_ostream stream(code);
  legacy::PassManager passes;
  target.machine().setOptLevel(optimize ? CodeGenOptLevel::Default : CodeGenOptLevel::None);
  if (target.machine().addPassesToEmitFile(passes, stream, nullptr, type)) internalError("no code generator");
  passes.run(module);
  return target.isGpu() ? avoidAssemblerFaults(code) : code.str().str();
}

std::string linkLibrary(StringRef object) {
  const MemoryFile input(object);
  const MemoryFile output("");
  // Given a path, lld would write a file beside it and rename that. The compiler has no other use for its stdout.
  dup2(output.descriptor(), STDOUT_FILENO);
  std::string messages;
  raw_string_ostream stream(messages);
  const lld::Result result = lld::lldMain({"ld.lld", "-shared", "-Bsymbolic", "--threads=1", "--eh-frame-hdr", "-z",
                                           "norelro", "-z", "now", input.path(), "-o", "-"},
                                          stream, stream, {{lld::Gnu, &lld::elf::link}});
  setLlvmOptions();
  if (result.retCode != 0) internalError("linking failed: " + messages);
  outs().flush();
  return readFile(output.path());
}

std::string locate(StringRef library, uint64_t address) {
  const auto file = valueOrFail(object::ObjectFile::createObjectFile({library, "kernel"}), "reading a compiled kernel");
  const DIInliningInfo frames = DWARFContext::create(*file)->getInliningInfoForAddress(
      {address, object::SectionedAddress::UndefSection}, DILineInfoSpecifier::FileLineInfoKind::RelativeFilePath);
  for (uint32_t depth = 0; depth < frames.getNumberOfFrames(); ++depth) {
    const DILineInfo& frame = frames.getFrame(depth);
    if (frame.Line != 0 && isUserFile(frame.FileName)) return formatv("{0}:{1}", frame.FileName, frame.Line);
  }
  return "";
}

}  // namespace softwarp::compiler
