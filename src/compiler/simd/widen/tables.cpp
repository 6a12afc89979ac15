#include "compiler/simd/widen/tables.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicsX86.h>

#include "compiler/support/places.h"

namespace softwarp::compiler {
namespace {

constexpr unsigned kWordBytes = 4;

}  // namespace

// Written element by element, which code generators recognize as their variable permute.
Value* permute(Chunk& chunk, ArrayRef<Value*> table, Value* picks) {
  IRBuilder<>& builder = chunk.builder;
  const unsigned width = cast<FixedVectorType>(picks->getType())->getNumElements();
  if (table.size() == 2 && width == 16 && chunk.target.hasMaskRegisters())
    return builder.CreateIntrinsic(Intrinsic::x86_avx512_vpermi2var_d_512, {table[0], picks, table[1]});
  Value* within = builder.CreateAnd(picks, width - 1);
  Value* result = nullptr;
  for (const auto& [part, source] : enumerate(table)) {
    Value* moved = PoisonValue::get(source->getType());
    for (unsigned lane = 0; lane < width; ++lane) {
      moved = builder.CreateInsertElement(
          moved, builder.CreateExtractElement(source, builder.CreateExtractElement(within, lane)), lane);
    }
    result = part == 0
                 ? moved
                 : builder.CreateSelect(builder.CreateICmpUGE(picks, ConstantInt::get(picks->getType(), part * width)),
                                        moved, result);
  }
  return result;
}

GlobalVariable* smallTableOf(const Access& access, unsigned partLanes) {
  auto* variable = dyn_cast<GlobalVariable>(getUnderlyingObject(access.address.base));
  const auto isAligned = [&](const Access::Member& member) {
    return getLoadStoreAlignment(member.instruction) >= static_cast<uint64_t>(access.elementBytes());
  };
  if (variable == nullptr || access.isStore() || isCommunication(*access.first()) || partLanes < 8 ||
      access.elementBytes() > kWordBytes || !all_of(access.members, isAligned))
    return nullptr;
  const auto placement = placementOf(variable);
  const bool fits =
      bytesOf(*variable) != 0 && bytesOf(*variable) <= uint64_t{kMostTableVectors} * partLanes * kWordBytes;
  return fits && placement && placement->place != Place::Frame ? variable : nullptr;
}

Value* lookUp(Chunk& chunk, GlobalVariable& table, Type* element, Value* offsets) {
  IRBuilder<>& builder = chunk.builder;
  VectorType* words = chunk.vectorOf(builder.getInt32Ty());
  const unsigned vectorBytes = chunk.tile.partLanes * kWordBytes;
  Values vectors;
  for (uint64_t start = 0; start < bytesOf(table); start += vectorBytes) {
    const unsigned bytes = std::min<uint64_t>(vectorBytes, bytesOf(table) - start);
    Value* piece = builder.CreateAlignedLoad(FixedVectorType::get(builder.getInt8Ty(), bytes),
                                             builder.CreatePtrAdd(&table, builder.getInt64(start)), Align());
    auto order = createSequentialMask(0, bytes, 0);
    order.resize(vectorBytes, 0);
    vectors.push_back(builder.CreateBitCast(builder.CreateShuffleVector(builder.CreateFreeze(piece), order), words));
  }
  offsets = builder.CreateFreeze(builder.CreateTrunc(offsets, words));
  Value* found = permute(chunk, vectors, builder.CreateLShr(offsets, 2));
  const unsigned bits = element->getScalarSizeInBits();
  if (bits < 32) found = builder.CreateLShr(found, builder.CreateShl(builder.CreateAnd(offsets, kWordBytes - 1), 3));
  return builder.CreateBitCast(builder.CreateTrunc(found, words->getWithNewBitWidth(bits)), chunk.vectorOf(element));
}

}  // namespace softwarp::compiler
