// Warp-wide matrix instructions, as shuffles. In every fragment, lane 4 * group + member holds a run of elements from
// row `group` of an 8-row tile (of B, from that column), and the four members' runs lie side by side.
#include "compiler/ptx/instructions.h"

namespace softwarp::compiler::ptx {
namespace {

constexpr unsigned kMembers = 4;

class Warp {
 public:
  explicit Warp(Emitter& e) : e_(e), lane_(e.callNvvm("read.ptx.sreg.laneid")) {
    e.requireOneOf("sync");
    e.requireOneOf("aligned");
  }

  Value* group() { return e_.CreateLShr(lane_, 2); }
  Value* member() { return e_.CreateAnd(lane_, kMembers - 1); }
  // One of the two columns in which this lane holds results.
  Value* column(unsigned which) { return affine(member(), 2, which); }
  Value* affine(Value* value, unsigned factor, unsigned offset) {
    return e_.CreateAdd(e_.CreateMul(value, e_.getInt32(factor)), e_.getInt32(offset));
  }

  Value* from(Value* lane, Value* value) {
    Values words;
    for (unsigned word = 0; word < value->getType()->getScalarSizeInBits() / 32; ++word) {
      const Values arguments = {e_.getInt32(~0U), e_.field(e_.asInteger(value), word, 32), lane, e_.getInt32(31)};
      words.push_back(e_.callNvvm("shfl.sync.idx.i32", arguments));
    }
    return e_.CreateBitCast(e_.join(words), value->getType());
  }

 private:
  Emitter& e_;
  Value* lane_;
};

// Each eight lanes give the row addresses of one tile.
void loadMatrix(Emitter& e) {
  Warp warp(e);
  e.requireOneOf("m8n8");
  e.takeType("b16");
  const unsigned tiles = e.requireOneOf("x1 x2 x4")[1] - '0';
  const bool transposes = e.take("trans");
  Value* rowStart = e.genericToShared(e.pointer(1, e.take("shared shared::cta")));
  for (unsigned tile = 0; tile < tiles; ++tile) {
    const auto load = [&](Value* row, Value* index, unsigned bytes) {
      Value* offset = e.CreateAdd(warp.from(warp.affine(row, 1, 8 * tile), rowStart), warp.affine(index, bytes, 0));
      return e.CreateLoad(e.getIntNTy(8 * bytes), e.sharedToGeneric(offset));
    };
    Value* pair = transposes ? e.join({load(warp.column(0), warp.group(), 2), load(warp.column(1), warp.group(), 2)})
                             : load(warp.group(), warp.member(), 4);
    e.write(e.elements(0, tiles)[tile], pair);
  }
  e.callNvvm("bar.warp.sync", e.getInt32(~0U));  // no lane may overwrite a row that another has yet to read
}

void transposeMatrix(Emitter& e) {
  Warp warp(e);
  e.requireOneOf("m8n8");
  e.requireOneOf("trans");
  e.takeType("b16");
  const auto element = [&](unsigned which) {
    Value* holder = e.CreateAdd(warp.affine(warp.column(which), kMembers, 0), e.CreateLShr(warp.group(), 1));
    Value* pair = warp.from(holder, e.read(1, kB32));
    return e.CreateSelect(e.field(warp.group(), 0, 1), e.field(pair, 1, 16), e.field(pair, 0, 16));
  };
  e.write(0, e.join({element(0), element(1)}));
}

// A register's elements as floats, doubles or 32-bit integers.
Values unpack(Emitter& e, Value* word, ValueType type) {
  if (type.name == "tf32") return {e.CreateBitCast(e.CreateAnd(word, ~0x1fffU), e.getFloatTy())};
  if (type.isWideFloat()) return {word};
  Values elements;
  for (unsigned index = 0; index < 32 / type.bits; ++index) {
    Value* element = e.field(word, index, type.bits);
    elements.push_back(type.isHalf() ? widenHalf(e, element, type)
                                     : e.CreateIntCast(element, e.getInt32Ty(), type.isSigned()));
  }
  return elements;
}

Values readFragment(Emitter& e, size_t index, unsigned registers, ValueType type) {
  return e.readAll(index, registers, type.isWideFloat() ? type : kB32);
}

// D = A * B + C. A and C are one or two tiles high, and A and B are one or two tiles deep.
void multiplyMatrices(Emitter& e) {
  Warp warp(e);
  e.requireOneOf("row");
  e.requireOneOf("col");
  const ValueType result = e.takeType("f16 f32 f64 s32");
  const StringRef inputs = result.name == "s32" ? "s8 u8 s4 u4" : result.name == "f32" ? "f16 bf16 tf32" : result.name;
  const ValueType typeA = e.takeType(inputs), typeB = e.takeType(result.isFloat() ? typeA.name : inputs);
  e.takeType(result.name);
  const StringRef shape = e.requireOneOf("m8n8k4 m8n8k16 m8n8k32 m16n8k4 m16n8k8 m16n8k16 m16n8k32 m16n8k64");
  const unsigned high = shape.starts_with("m16") ? 2 : 1;
  const unsigned deep = std::stoi(shape.split('k').second.str()) * std::min(typeA.bits, 32U) / (32 * kMembers);
  if (deep < 1 || deep > 2 || typeA.bits != typeB.bits) e.fail("is not supported");

  const Values a = readFragment(e, 1, high * deep, typeA), b = readFragment(e, 2, deep, typeB);
  const unsigned resultRegisters = result.isHalf() ? high : 2 * high;
  Values addends;
  for (Value* word : readFragment(e, 3, resultRegisters, result)) addends.append(unpack(e, word, result));
  Values sums = result.isFloat() ? addends : Values(addends.size(), e.getInt32(0));

  for (unsigned step = 0; step < deep * kMembers; ++step) {
    const auto run = [&](Value* group, Value* word, ValueType type) {
      return unpack(e, warp.from(warp.affine(group, kMembers, step % kMembers), word), type);
    };
    const Values columns[] = {run(warp.column(0), b[step / kMembers], typeB),
                              run(warp.column(1), b[step / kMembers], typeB)};
    for (unsigned tile = 0; tile < high; ++tile) {
      const Values row = run(warp.group(), a[step / kMembers * high + tile], typeA);
      for (unsigned term = 0; term < 2 * row.size(); ++term) {
        Value*& sum = sums[2 * tile + term % 2];
        Value *x = row[term / 2], *y = columns[term % 2][term / 2];
        sum = result.isFloat() ? e.CreateFMA(x, y, sum) : e.CreateAdd(sum, e.CreateMul(x, y));
      }
    }
  }

  const bool saturates = !result.isFloat() && e.take("satfinite");
  for (unsigned index = 0; index < resultRegisters; ++index) {
    Value* word = sums[index];
    if (result.isHalf())
      word = e.join({narrowToHalf(e, sums[2 * index], result), narrowToHalf(e, sums[2 * index + 1], result)});
    if (!result.isFloat())
      word = saturates ? e.CreateBinaryIntrinsic(llvm::Intrinsic::sadd_sat, word, addends[index])
                       : e.CreateAdd(word, addends[index]);
    e.write(e.elements(0, resultRegisters)[index], word);
  }
}

}  // namespace

InstructionTable matrixInstructions() {
  return {{"ldmatrix", loadMatrix}, {"movmatrix", transposeMatrix}, {"mma", multiplyMatrices}};
}

}  // namespace softwarp::compiler::ptx
