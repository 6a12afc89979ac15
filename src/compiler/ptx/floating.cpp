// Floating-point arithmetic. The 16-bit types are widened to float lane by lane, and rounded back.
#include <llvm/ADT/StringSwitch.h>

#include "compiler/ptx/instructions.h"

namespace softwarp::compiler::ptx {
namespace {

namespace intrinsic = llvm::Intrinsic;

Value* real(Value* like, double value) { return llvm::ConstantFP::get(like->getType(), value); }

double smallestNormal(ValueType type) {
  return type.name == "f64" ? 0x1p-1022 : type.halfFormat() == "f16" ? 0x1p-14 : 0x1p-126;
}

Value* zeroIfBelow(Emitter& e, Value* value, Value* tested, double limit) {
  Value* isBelow = e.CreateFCmpOLT(e.CreateUnaryIntrinsic(intrinsic::fabs, tested), real(value, limit));
  return e.CreateSelect(isBelow, e.CreateCopySign(real(value, 0), value), value);
}

Value* canonicalNan(Emitter& e, Value* like) {
  return like->getType()->isFloatTy() ? e.CreateBitCast(e.getInt32(0x7fffffff), e.getFloatTy())
                                      : e.CreateBitCast(e.getInt64(0xfff8000000000000), e.getDoubleTy());
}

using Computation = llvm::function_ref<Value*(ValueType, ArrayRef<Value*>)>;

// A result is flushed if it would be denormal with an unbounded exponent, even when it rounds up to the smallest normal
// number. Only a product or a quotient can; computing its double shows whether it did.
Value* flushedResult(Emitter& e, ValueType type, Values operands, Computation compute) {
  const auto rounded = [&] {
    Value* result = compute(type, operands);
    return type.isHalf() ? widenHalf(e, narrowToHalf(e, result, type), type) : result;
  };
  Value* result = rounded();
  if (!isAmong(e.operation.opcode, "mul div fma mad")) return flushDenormal(e, result, type);
  for (size_t index = 0; index < operands.size(); index += 2)
    operands[index] = e.CreateFMul(operands[index], real(result, 2));
  return zeroIfBelow(e, result, rounded(), 2 * smallestNormal(type));
}

// Applies `compute` to each lane of the sources, between the steps that .ftz, .relu and .sat ask for.
void forEachLane(Emitter& e, size_t sources, Computation compute) {
  const ValueType type = e.takeType(kFloatTypes);
  const bool flushes = e.take("ftz"), saturates = e.take("sat"), rectifies = e.take("relu");
  llvm::SmallVector<Values, 3> inputs;
  for (size_t index = 1; index <= sources; ++index) inputs.push_back(readReals(e, index, type, flushes));
  Values lanes;
  for (size_t lane = 0; lane < inputs[0].size(); ++lane) {
    Values operands;
    for (const Values& input : inputs) operands.push_back(input[lane]);
    Value* result = flushes ? flushedResult(e, type, operands, compute) : compute(type, operands);
    if (rectifies) result = clampToPositive(e, result);
    if (saturates) result = clampToUnit(e, result);
    lanes.push_back(type.isHalf() ? narrowToHalf(e, result, type) : result);
  }
  e.write(0, e.join(lanes));
}

Value* callRounded(Emitter& e, const llvm::Twine& name, StringRef rounding, ArrayRef<Value*> operands) {
  return e.callLibrary("__nv_" + name + "_" + librarySuffix(rounding), operands[0]->getType(), operands);
}

StringRef prefixFor(ValueType type) { return type.name == "f64" ? "d" : "f"; }

// Without a rounding modifier, PTX allows a product and a sum to be fused.
void arithmetic(Emitter& e) {
  const StringRef rounding = e.takeOneOf(kRoundings), opcode = e.operation.opcode;
  forEachLane(e, 2, [&](ValueType type, ArrayRef<Value*> x) {
    if (!rounding.empty() || type.isHalf()) return callRounded(e, prefixFor(type) + opcode, rounding, x);
    llvm::FastMathFlags flags;
    flags.setAllowContract();
    return opcode == "add"   ? e.CreateFAddFMF(x[0], x[1], flags)
           : opcode == "sub" ? e.CreateFSubFMF(x[0], x[1], flags)
                             : e.CreateFMulFMF(x[0], x[1], flags);
  });
}

void multiplyAdd(Emitter& e) {
  const StringRef rounding = e.takeOneOf(e.mentions("f32 f64") ? kRoundings : "rn");
  forEachLane(e, 3, [&](ValueType type, ArrayRef<Value*> x) {
    if (!type.isHalf()) return callRounded(e, type.bits == 32 ? "fmaf" : "fma", rounding, x);
    const Values bits = {narrowToHalf(e, x[0], type), narrowToHalf(e, x[1], type), narrowToHalf(e, x[2], type)};
    return widenHalf(e, e.callLibrary("__softwarp_" + type.halfFormat() + "_fma", e.getInt16Ty(), bits), type);
  });
}

// A correctly rounded result is within the bounds of .approx and .full.
void divideOrRoot(Emitter& e) {
  const StringRef rounding = e.requireOneOf("rn rz rm rp approx full"), opcode = e.operation.opcode;
  forEachLane(e, opcode == "div" ? 2 : 1, [&](ValueType type, ArrayRef<Value*> x) {
    if (opcode == "div" && rounding == "approx" && type.name == "f32")
      return e.callLibrary("__nv_fast_fdividef", e.getFloatTy(), x);
    return callRounded(e, prefixFor(type) + opcode, rounding, x);
  });
}

void approximation(Emitter& e) {
  e.requireOneOf("approx");
  const StringRef name = llvm::StringSwitch<StringRef>(e.operation.opcode)
                             .Case("sin", "fast_sin")
                             .Case("cos", "fast_cos")
                             .Case("lg2", "log2")
                             .Case("ex2", "exp2")
                             .Default(e.operation.opcode);
  forEachLane(e, 1, [&](ValueType type, ArrayRef<Value*> x) {
    if (type.name == "f64" && name != "rsqrt") e.fail("does not support .f64");
    return e.callLibrary("__nv_" + name + (type.name == "f64" ? "" : "f"), x[0]->getType(), x);
  });
}

void negateOrAbs(Emitter& e) {
  forEachLane(e, 1, [&](ValueType, ArrayRef<Value*> x) {
    return e.operation.opcode == "neg" ? e.CreateFNeg(x[0]) : e.CreateUnaryIntrinsic(intrinsic::fabs, x[0]);
  });
}

void minOrMax(Emitter& e) {
  const bool keepsNan = e.take("NaN");
  forEachLane(e, 2, [&](ValueType type, ArrayRef<Value*> x) {
    Value* result = e.callLibrary("__nv_f" + e.operation.opcode + (type.name == "f64" ? "" : "f"), x[0]->getType(), x);
    return keepsNan ? e.CreateSelect(e.CreateFCmpUNO(x[0], x[1]), canonicalNan(e, result), result) : result;
  });
}

void copySign(Emitter& e) {
  forEachLane(e, 2, [&](ValueType, ArrayRef<Value*> x) { return e.CreateCopySign(x[1], x[0]); });
}

void testProperty(Emitter& e) {
  const auto classes =
      llvm::StringSwitch<llvm::FPClassTest>(e.requireOneOf("finite infinite number notanumber normal subnormal"))
          .Case("finite", llvm::fcFinite)
          .Case("infinite", llvm::fcInf)
          .Case("number", ~llvm::fcNan)
          .Case("notanumber", llvm::fcNan)
          .Case("normal", llvm::fcNormal | llvm::fcZero)
          .Default(llvm::fcSubnormal);
  e.write(0, e.createIsFPClass(e.read(1, e.takeType("f32 f64")), classes));
}

}  // namespace

StringRef librarySuffix(StringRef rounding) {
  return llvm::StringSwitch<StringRef>(rounding)
      .StartsWith("rz", "rz")
      .StartsWith("rm", "rd")
      .StartsWith("rp", "ru")
      .Default("rn");
}

Value* widenHalf(Emitter& e, Value* bits, ValueType type) {
  return e.callLibrary("__softwarp_" + type.halfFormat() + "_to_float", e.getFloatTy(), bits);
}

Value* narrowToHalf(Emitter& e, Value* value, ValueType type, StringRef rounding, StringRef source) {
  return e.callLibrary("__softwarp_" + type.halfFormat() + "_from_" + source + "_" + librarySuffix(rounding),
                       e.getInt16Ty(), value);
}

Values readReals(Emitter& e, size_t index, ValueType type, bool flushes) {
  Values lanes = {e.read(index, type)};
  if (type.isHalf()) {
    Value* word = lanes.pop_back_val();
    for (unsigned lane = 0; lane < type.bits / 16; ++lane) lanes.push_back(widenHalf(e, e.field(word, lane, 16), type));
  }
  for (Value*& lane : lanes) lane = flushes ? flushDenormal(e, lane, type) : lane;
  return lanes;
}

Value* flushDenormal(Emitter& e, Value* value, ValueType type) {
  return zeroIfBelow(e, value, value, smallestNormal(type));
}

Value* clampToUnit(Emitter& e, Value* value) {
  Value* capped = e.CreateSelect(e.CreateFCmpOGT(value, real(value, 1)), real(value, 1), value);
  return e.CreateSelect(e.CreateFCmpOGT(value, real(value, 0)), capped, real(value, 0));
}

Value* clampToPositive(Emitter& e, Value* value) {
  return e.CreateSelect(e.CreateFCmpOLE(value, real(value, 0)), real(value, 0), value);
}

InstructionTable floatingInstructions() {
  return {
      {"add sub mul", arithmetic},    {"fma mad", multiplyAdd},
      {"div rcp sqrt", divideOrRoot}, {"rsqrt sin cos lg2 ex2 tanh", approximation},
      {"abs neg", negateOrAbs},       {"min max", minOrMax},
      {"copysign", copySign},         {"testp", testProperty},
  };
}

}  // namespace softwarp::compiler::ptx
