#include "compiler/simd/widen/route.h"

namespace softwarp::compiler {
namespace {

// Takes in the sources one after another, each element going straight to its place.
Value* routeOne(IRBuilderBase& builder, ArrayRef<Value*> sources, const Picks& picks) {
  const int width = static_cast<int>(picks.size());
  Value* result = PoisonValue::get(sources.front()->getType());
  Picks placed(width, -1);  // where the result so far has each element
  for (const auto& [number, source] : enumerate(sources)) {
    const auto isHere = [&](int pick) { return pick >= 0 && pick / width == static_cast<int>(number); };
    if (none_of(picks, isHere)) continue;
    const bool isFirst = all_of(placed, [](int place) { return place < 0; });
    for (const auto& [place, pick] : zip(placed, picks)) {
      if (isHere(pick)) place = (pick % width) + (isFirst ? 0 : width);
    }
    result = isFirst ? source : builder.CreateShuffleVector(result, source, placed);
    for (const auto& [lane, place] : enumerate(placed)) {
      if (!isFirst && place >= 0) place = static_cast<int>(lane);
    }
  }
  return ShuffleVectorInst::isIdentityMask(placed, width) ? result : builder.CreateShuffleVector(result, placed);
}

// Packs what `wanted` needs of each pair of sources into one vector, and routes from those. Empty if that does not fit.
std::optional<Values> routeThroughPairs(IRBuilderBase& builder, ArrayRef<Value*> sources, ArrayRef<Picks> wanted) {
  const int width = static_cast<int>(wanted.front().size());
  std::vector<SmallSetVector<int, 16>> pairs(divideCeil(sources.size(), 2));
  SmallVector<Picks> next(wanted);
  for (Picks& picks : next) {
    for (int& pick : picks) {
      if (pick < 0) continue;
      const int pair = pick / (2 * width);
      pairs[pair].insert(pick);
      if (static_cast<int>(pairs[pair].size()) > width) return std::nullopt;
      pick = (pair * width) + static_cast<int>(find(pairs[pair], pick) - pairs[pair].begin());
    }
  }
  Values packed;
  for (const auto& elements : pairs) {
    Picks picks(elements.begin(), elements.end());
    picks.resize(width, -1);
    packed.push_back(routeOne(builder, sources, picks));
  }
  return route(builder, packed, next);
}

size_t sourcesOf(const Picks& picks) {
  SmallDenseSet<size_t, 16> used;
  for (const int pick : picks) {
    if (pick >= 0) used.insert(pick / picks.size());
  }
  return used.size();
}

}  // namespace

Values route(IRBuilderBase& builder, ArrayRef<Value*> sources, ArrayRef<Picks> wanted) {
  const auto direct = [&](ArrayRef<Picks> some) {
    return map_to_vector<4>(some, [&](const Picks& picks) { return routeOne(builder, sources, picks); });
  };
  if (wanted.size() <= 2 || sourcesOf(wanted.front()) <= 3) return direct(wanted);
  Values result;
  for (const ArrayRef<Picks> half : {wanted.take_front(wanted.size() / 2), wanted.drop_front(wanted.size() / 2)}) {
    const auto routed = routeThroughPairs(builder, sources, half);
    append_range(result, routed ? *routed : direct(half));
  }
  return result;
}

}  // namespace softwarp::compiler
