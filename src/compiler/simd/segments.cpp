#include "compiler/simd/segments.h"

#include "compiler/simd/analysis/shape_analysis.h"
#include "compiler/simd/crossing.h"

namespace softwarp::compiler {
namespace {

bool leadsToAddress(const Instruction& division) {
  SetVector<const User*> users;
  users.insert(&division);
  for (size_t next = 0; next < users.size(); ++next) {
    if (isa<GetElementPtrInst>(users[next])) return true;
    if (!isa<LoadInst>(users[next]) && users[next]->getType()->isIntegerTy()) users.insert_range(users[next]->users());
  }
  return false;
}

bool countsUp(const Shape& shape, unsigned lanes) {
  return shape.groups() == 1 &&
         all_of(seq(lanes), [&](unsigned lane) { return shape.offset(lane) == shape.offset(0) + lane; });
}

bool hasOperandsAtStart(const BinaryOperator& division) {
  SetVector<const Value*> slice(from_range, division.operand_values());
  for (size_t next = 0; next < slice.size(); ++next) {
    const auto* instruction = dyn_cast<Instruction>(slice[next]);
    if (instruction == nullptr) continue;
    if (!isRepeatable(*instruction) || (!isa<LoadInst>(instruction) && !isSafeToSpeculativelyExecute(instruction)))
      return false;
    slice.insert_range(instruction->operand_values());
  }
  return true;
}

// The value as the chunk's first lane has it.
Value* inFirstLane(IRBuilder<>& builder, Value* value, Value* firstLane, DenseMap<Value*, Value*>& copies) {
  auto* instruction = dyn_cast<Instruction>(value);
  if (instruction == nullptr) return value;
  if (const auto read = asIndexRead(value); read && read->index == Index::Lane) return firstLane;
  if (Value* known = copies.lookup(value)) return known;
  const auto operands = map_to_vector(instruction->operand_values(),
                                      [&](Value* operand) { return inFirstLane(builder, operand, firstLane, copies); });
  return copies[value] = createCopy(builder, *instruction, operands);
}

}  // namespace

std::vector<BinaryOperator*> findRowDivisions(Function& body, const SimdKernel& kernel) {
  const LaneLayout& lanes = kernel.lanes;
  std::vector<BinaryOperator*> divisions = collect<BinaryOperator>(body);
  std::erase_if(divisions, [](const BinaryOperator* operation) {
    return !operation->isIntDivRem() || !leadsToAddress(*operation);
  });
  if (divisions.empty() || kernel.regions.size() > 1 || needsWholeWarps(body) || lanes.hasPadding() ||
      lanes.padded[0] != volume(lanes.padded))
    return {};
  Tile part = tilesOf(lanes, lanes.partLanes, 0).front();
  part.slides = true;  // `threadIdx.x % 32` counts up only from an aligned start
  const ShapeAnalysis shapes(body, &part);
  std::erase_if(divisions, [&](const BinaryOperator* division) {
    const auto* divisor = dyn_cast<ConstantInt>(division->getOperand(1));
    return (divisor != nullptr && divisor->getValue().slt(kShortestRow)) ||
           !shapes.shapeOf(division->getOperand(1)).isUniform() ||
           !countsUp(shapes.shapeOf(division->getOperand(0)), part.lanes()) || !hasOperandsAtStart(*division);
  });
  return divisions;
}

void cutChunksAtRows(Function& body, ArrayRef<BinaryOperator*> divisions, const LaneLayout& lanes) {
  BasicBlock* work = &body.getEntryBlock();
  IRBuilder<> builder(BasicBlock::Create(body.getContext(), "segment", &body, work));
  Value* lane = createIndexRead(builder, Index::ChunkLane);
  Value* firstLane = builder.CreateSub(createSlot(builder, lanes), lane);
  Value* length = builder.CreateSub(builder.getInt32(lanes.size[0]), firstLane);
  SmallVector<Value*> results;
  DenseMap<Value*, Value*> copies;
  for (BinaryOperator* division : divisions) {
    Value* index = inFirstLane(builder, division->getOperand(0), firstLane, copies);
    Value* rowLength = inFirstLane(builder, division->getOperand(1), firstLane, copies);
    Value* column = builder.CreateURem(index, rowLength);
    const bool isQuotient = division->getOpcode() == Instruction::SDiv || division->getOpcode() == Instruction::UDiv;
    results.push_back(isQuotient
                          ? builder.CreateUDiv(index, rowLength)
                          : builder.CreateAdd(column, builder.CreateZExt(lane, column->getType()), "", true, true));
    length = builder.CreateBinaryIntrinsic(
        Intrinsic::umin, length, builder.CreateTrunc(builder.CreateSub(rowLength, column), builder.getInt32Ty()));
  }
  for (const auto& [division, result] : zip(divisions, results)) replaceAndErase(division, result);
  createSave(builder, kSegmentLength, length);
  BasicBlock* done = BasicBlock::Create(body.getContext(), "", &body);
  builder.CreateCondBr(builder.CreateICmpULT(lane, length), work, done);
  IRBuilder<>(done).CreateRetVoid();
}

}  // namespace softwarp::compiler
