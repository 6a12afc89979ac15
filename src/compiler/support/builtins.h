// The vocabulary that the passes share. NVVM's intrinsics become these early, and the engines give them meaning.
#pragma once

#include "abi/execution.h"
#include "compiler/support/llvm.h"

namespace softwarp::compiler {

inline constexpr unsigned kDimensions = 3;

inline uint32_t extent(const abi::Dim3& size, unsigned dimension) {
  return std::array{size.x, size.y, size.z}[dimension];
}

// Empty for anything but a direct call.
StringRef calleeName(const Value* value);

// Values that do not change while a thread runs.
enum class Index : uint8_t {
  Thread,
  Block,
  BlockSize,
  GridSize,
  Linear,      // the thread's number in its block, from which warps are cut
  FusedWidth,  // how many columns of a fused block are threads
  Lane,        // SIMD engine: the thread's place in the padded block
  ChunkLane,   // SIMD engine: its place among the lanes that advance together
};

struct IndexRead {
  Index index;
  unsigned dimension;
};

CallInst* createIndexRead(IRBuilderBase& builder, Index index, unsigned dimension = 0);
std::optional<IndexRead> asIndexRead(const Value* value);

// For a name of PTX, such as `tid.x`.
std::optional<IndexRead> asSpecialRegister(StringRef name);

// A point where a thread may have to wait for others: a view of a call to `softwarp.wait`, which takes the operands
// of abi::Wait and returns its 32-bit result.
struct WaitCall {
  CallInst* call;

  abi::Wait kind() const;
  Value* mask() const { return call->getArgOperand(1); }
  Value* operand() const { return call->getArgOperand(2); }
  Value* value() const { return call->getArgOperand(3); }
  bool isCollective() const { return kind() >= abi::Wait::SyncWarp; }
};

// Missing operands are 0. `value` has 32 or 64 bits.
CallInst* createWait(IRBuilderBase& builder, abi::Wait kind, Value* mask = nullptr, Value* operand = nullptr,
                     Value* value = nullptr);
std::optional<WaitCall> asWait(const Value* value);
std::vector<WaitCall> collectWaits(Function& function);

// Calls the member of abi::Services at `offset`. A stack trace through it leads to the builder's source line.
CallInst* createServiceCall(IRBuilderBase& builder, size_t offset, Type* result, ArrayRef<Value*> arguments);
void createFault(IRBuilderBase& builder, abi::Fault fault);

// Index arithmetic and reads of arguments, which give the same result wherever in a thread they are done.
bool isRepeatable(const Instruction& instruction);

// Volatile and atomic accesses: those through which threads talk without a barrier.
bool isCommunication(const Instruction& instruction);

// On an atomic: the alias scope of its memory. As `!alias.scope` it would let other accesses move past a lock.
inline constexpr StringLiteral kAtomicScopeMark = "softwarp.scope";
inline constexpr StringLiteral kAtomicApartMark = "softwarp.apart";  // likewise, for `!noalias`

// Whether an instruction may tell threads of other blocks, or the host, that something has happened, or learn it of
// them.
bool mayReachOtherBlocks(const Instruction& instruction);

// Marks the indirect calls in the user's code, whose targets take a hidden abi::Thread; the runtime's services do not.
inline constexpr StringLiteral kDeviceCallAttribute = "softwarp-device-call";
bool isDeviceCall(const CallBase& call);

}  // namespace softwarp::compiler
