// No CPU that we target divides integer vectors, but a double holds most quotients exactly.

#include "compiler/simd/widen/operations.h"

namespace softwarp::compiler {
namespace {

class Division {
 public:
  Division(Chunk& chunk, Instruction& division)
      : chunk_(chunk),
        builder_(chunk.builder),
        isSigned_(division.getOpcode() == Instruction::SDiv || division.getOpcode() == Instruction::SRem),
        wantsRemainder_(division.getOpcode() == Instruction::SRem || division.getOpcode() == Instruction::URem),
        dividends_(chunk.vectors(division.getOperand(0))),
        divisors_(chunk.vectors(division.getOperand(1))),
        uniformDivisor_(chunk.shapeOf(division.getOperand(1)).isUniform() ? chunk.lane(division.getOperand(1), 0)
                                                                          : nullptr) {}

  Values inDoubles() {
    return map_to_vector<4>(seq(chunk_.tile.parts()),
                            [&](unsigned part) { return inDoubles(dividends_[part], divisors_[part]); });
  }

  // Most 64-bit divisions are of `size_t` indices. Returns whether the operands are small enough for `inDoubles`.
  Value* narrow() {
    // Only AVX-512 converts 64-bit integers. Beyond 50 bits, the reciprocal's rounding could matter.
    const bool convertsLongs = chunk_.target.hasMaskRegisters();
    Values isWide;
    for (const auto& [dividend, divisor] : zip(dividends_, divisors_)) {
      isWide.push_back(
          builder_.CreateIsNotNull(builder_.CreateLShr(builder_.CreateOr(dividend, divisor), convertsLongs ? 50 : 31)));
    }
    const auto toWord = [&](Value*& value) {
      if (value != nullptr && !convertsLongs)
        value = builder_.CreateTrunc(value, value->getType()->getWithNewBitWidth(32));
    };
    for_each(concat<Value*>(dividends_, divisors_), toWord);
    toWord(uniformDivisor_);
    isSigned_ = true;
    return builder_.CreateNot(chunk_.any(chunk_.intersect(chunk_.mask, isWide)));
  }

 private:
  Value* toReal(Value* integer) {
    Type* type = integer->getType()->getWithNewType(builder_.getDoubleTy());
    return isSigned_ ? builder_.CreateSIToFP(integer, type) : builder_.CreateUIToFP(integer, type);
  }

  // A reciprocal does as well, if the dividend is moved half a step off the multiples, where rounding could matter.
  Value* inDoubles(Value* dividend, Value* divisor) {
    Value* real = toReal(dividend);
    if (uniformDivisor_ != nullptr) {
      Value* reciprocal = builder_.CreateFDiv(ConstantFP::get(builder_.getDoubleTy(), 1), toReal(uniformDivisor_));
      Value* half = ConstantFP::get(real->getType(), 0.5);
      real = builder_.CreateFAdd(real, isSigned_ ? builder_.CreateCopySign(half, real) : half);
      real = builder_.CreateFMul(real, builder_.CreateVectorSplat(chunk_.tile.partLanes, reciprocal));
    } else {
      real = builder_.CreateFDiv(real, toReal(divisor));
    }
    Value* quotient = builder_.CreateFreeze(isSigned_ ? builder_.CreateFPToSI(real, dividend->getType())
                                                      : builder_.CreateFPToUI(real, dividend->getType()));
    return wantsRemainder_ ? builder_.CreateSub(dividend, builder_.CreateMul(quotient, divisor)) : quotient;
  }

  Chunk& chunk_;
  IRBuilder<>& builder_;
  bool isSigned_;
  bool wantsRemainder_;
  Values dividends_;
  Values divisors_;
  Value* uniformDivisor_;
};

}  // namespace

Values widenDivision(Chunk& chunk, Instruction& instruction) {
  const unsigned bits = instruction.getType()->getScalarSizeInBits();
  if (bits > 64 || instruction.getType()->isVectorTy()) return widenLaneByLane(chunk, instruction);
  Division division(chunk, instruction);
  if (bits <= 32) return division.inDoubles();
  const auto narrow = [&] {
    return map_to_vector<4>(division.inDoubles(), [&](Value* part) {
      return chunk.builder.CreateZExt(part, chunk.vectorOf(instruction.getType()));
    });
  };
  return chunk.choose(division.narrow(), narrow, [&] { return widenLaneByLane(chunk, instruction); });
}

}  // namespace softwarp::compiler
