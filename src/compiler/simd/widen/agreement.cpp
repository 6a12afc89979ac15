#include "compiler/simd/widen/agreement.h"

namespace softwarp::compiler {
namespace {

using namespace PatternMatch;

constexpr unsigned kSpreadBits = 30;

// `value` must stand in the relation `predicate` to the uniform `limit`.
struct Clause {
  Value* value;
  Value* limit;
  CmpInst::Predicate predicate;
};

bool findClauses(const ShapeAnalysis& shapes, Value* condition, bool outcome, SmallVectorImpl<Clause>& clauses) {
  Value* first = nullptr;
  Value* second = nullptr;
  if (shapes.shapeOf(condition).isUniform()) {
    clauses.push_back({condition, ConstantInt::getBool(condition->getType(), outcome), CmpInst::ICMP_EQ});
    return true;
  }
  if (outcome ? match(condition, m_LogicalAnd(m_Value(first), m_Value(second)))
              : match(condition, m_LogicalOr(m_Value(first), m_Value(second)))) {
    return findClauses(shapes, first, outcome, clauses) && findClauses(shapes, second, outcome, clauses);
  }
  const auto* compare = dyn_cast<ICmpInst>(condition);
  if (compare == nullptr || compare->isEquality() || shapes.shapeOf(condition).isConstant()) return false;
  Clause clause = {compare->getOperand(0), compare->getOperand(1),
                   outcome ? compare->getPredicate() : compare->getInversePredicate()};
  if (shapes.shapeOf(clause.value).isUniform())
    clause = {clause.limit, clause.value, CmpInst::getSwappedPredicate(clause.predicate)};
  clauses.push_back(clause);
  const Shape& shape = shapes.shapeOf(clause.value);
  return shapes.shapeOf(clause.limit).isUniform() && shape.groups() == 1 && shape.bits() >= 32 &&
         isIntN(kSpreadBits, shape.lowestOffset()) && isIntN(kSpreadBits, shape.highestOffset());
}

}  // namespace

std::optional<SmallVector<Value*>> scalarAgreementInputs(const ShapeAnalysis& shapes, Value* condition, bool outcome) {
  SmallVector<Clause> clauses;
  if (!findClauses(shapes, condition, outcome, clauses)) return std::nullopt;
  SmallVector<Value*> inputs;
  for (const Clause& clause : clauses) inputs.append({clause.value, clause.limit});
  return inputs;
}

Value* createScalarAgreement(Chunk& chunk, Value* condition, bool outcome) {
  SmallVector<Clause> clauses;
  if (!findClauses(chunk.shapes, condition, outcome, clauses)) return nullptr;
  IRBuilder<>& builder = chunk.builder;
  Value* all = builder.getTrue();
  for (const auto& [value, limit, predicate] : clauses) {
    const Shape& shape = chunk.shapeOf(value);
    Value* low = chunk.addOffset(chunk.base(value, 0), shape.lowestOffset());
    Value* high = chunk.addOffset(chunk.base(value, 0), shape.highestOffset());
    const bool isSigned = CmpInst::isSigned(predicate);
    const bool isUpperLimit = ICmpInst::isLT(predicate) || ICmpInst::isLE(predicate);
    all = builder.CreateLogicalAnd(all, builder.CreateICmp(predicate, isUpperLimit ? high : low, chunk.lane(limit, 0)));
    if (!shape.isUniform() && !shape.neverWraps(isSigned)) {
      all = builder.CreateLogicalAnd(all,
                                     builder.CreateICmp(isSigned ? CmpInst::ICMP_SLE : CmpInst::ICMP_ULE, low, high));
    }
  }
  return builder.CreateFreeze(all);
}

}  // namespace softwarp::compiler
