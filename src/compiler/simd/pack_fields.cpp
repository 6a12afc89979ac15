// The bytes of a `uchar4` and the halves of a `half2` arrive as separate accesses. One 32-bit access and a few shifts
// are far better: every CPU can mask and gather words, few can do so for bytes, and a run of words needs no shuffling.

#include "compiler/simd/passes.h"

namespace softwarp::compiler {
namespace {

constexpr int64_t kWordBytes = 4;

struct Field {
  Instruction* access;
  int64_t offset;  // from the word's start
  int64_t bytes;
};

// By the pointer that the constant offsets count from, and the word's number.
using Words = MapVector<std::pair<Value*, int64_t>, SmallVector<Field, 4>>;

bool isAlignedWord(ArrayRef<Field> fields) {
  return any_of(fields, [](const Field& field) {
    return field.offset == 0 && getLoadStoreAlignment(field.access) >= kWordBytes;
  });
}

Value* addressOfWord(IRBuilder<>& builder, const Field& field) {
  return builder.CreatePtrAdd(getLoadStorePointerOperand(field.access), builder.getInt64(-field.offset));
}

// Reading the rest of an aligned word cannot fault.
void packLoads(ArrayRef<Field> fields) {
  IRBuilder<> builder(fields.front().access);
  LoadInst* word =
      builder.CreateAlignedLoad(builder.getInt32Ty(), addressOfWord(builder, fields.front()), Align(kWordBytes));
  word->setAAMetadata(fields.front().access->getAAMetadata());
  for (const Field& field : fields) {
    builder.SetInsertPoint(field.access);
    Value* bits = builder.CreateTrunc(builder.CreateLShr(word, field.offset * 8), builder.getIntNTy(field.bytes * 8));
    replaceAndErase(field.access, builder.CreateBitCast(bits, field.access->getType()));
  }
}

void packStores(ArrayRef<Field> fields) {
  uint32_t covered = 0;
  for (const Field& field : fields) {
    const uint32_t bytes = maskTrailingOnes<uint32_t>(field.bytes) << field.offset;
    if ((covered & bytes) != 0) return;
    covered |= bytes;
  }
  if (covered != maskTrailingOnes<uint32_t>(kWordBytes)) return;
  IRBuilder<> builder(fields.back().access);
  const auto pieces = map_to_vector(fields, [&](const Field& field) {
    Value* bits = builder.CreateBitCast(field.access->getOperand(0), builder.getIntNTy(field.bytes * 8));
    return builder.CreateShl(builder.CreateZExt(bits, builder.getInt32Ty()), field.offset * 8);
  });
  StoreInst* word =
      builder.CreateAlignedStore(builder.CreateOr(pieces), addressOfWord(builder, fields.back()), Align(kWordBytes));
  word->setAAMetadata(fields.back().access->getAAMetadata());
  for (const Field& field : fields) field.access->eraseFromParent();
}

void pack(Words& words) {
  for (const auto& fields : make_second_range(words)) {
    if (!isAlignedWord(fields)) continue;
    if (isa<LoadInst>(fields.front().access)) {
      packLoads(fields);
    } else {
      packStores(fields);
    }
  }
  words.clear();
}

void addField(Instruction& access, Words& words) {
  const DataLayout& layout = access.getDataLayout();
  Type* type = getLoadStoreType(&access);
  const int64_t bits = type->isVectorTy() ? 0 : type->getScalarSizeInBits();
  int64_t offset = 0;
  Value* base = GetPointerBaseWithConstantOffset(getLoadStorePointerOperand(&access), offset, layout);
  if ((bits != 8 && bits != 16) || offset % (bits / 8) != 0) return;
  words[{base, offset & -kWordBytes}].push_back({&access, offset & (kWordBytes - 1), bits / 8});
}

}  // namespace

// Loads are moved up only past other loads, and stores down only past stores to the same object's other bytes.
void packFields(SimdKernel& kernel) {
  for (BasicBlock& block : kernel.function()) {
    Words loads;
    Words stores;
    const Value* lastBase = nullptr;
    for (Instruction* instruction : to_vector(make_pointer_range(block))) {
      if (!instruction->mayReadOrWriteMemory()) continue;
      const bool isPlain = isa<LoadInst, StoreInst>(instruction) && !isCommunication(*instruction);
      if (isPlain && isa<LoadInst>(instruction)) {
        pack(stores);
        addField(*instruction, loads);
        continue;
      }
      pack(loads);
      Words own;
      if (isPlain) addField(*instruction, own);
      if (own.empty() || own.front().first.first != lastBase) pack(stores);
      if (own.empty()) continue;
      lastBase = own.front().first.first;
      addField(*instruction, stores);
    }
    pack(loads);
    pack(stores);
  }
}

}  // namespace softwarp::compiler
