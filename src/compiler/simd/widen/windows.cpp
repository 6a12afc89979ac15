#include "compiler/simd/widen/windows.h"

namespace softwarp::compiler {

SmallVector<Bundle, 1> planWindows(int64_t elementBytes, ArrayRef<int64_t> memberOffsets,
                                   ArrayRef<std::optional<LanePlace>> lanes) {
  const auto width = static_cast<int64_t>(lanes.size());
  // By group, then by how far off the elements' size the address is, then by address.
  std::map<std::tuple<unsigned, int64_t, int64_t>, SmallVector<Want, 1>> wanted;
  for (const auto& [lane, place] : enumerate(lanes)) {
    if (!place) continue;
    for (const auto& [number, member] : enumerate(memberOffsets)) {
      const int64_t offset = place->offset + member;
      wanted[{place->group, offset & (elementBytes - 1), offset}].push_back(
          {static_cast<unsigned>(lane), static_cast<unsigned>(number)});
    }
  }

  SmallVector<Bundle, 1> bundles;
  unsigned filled = width;
  for (auto next = wanted.begin(); next != wanted.end();) {
    const auto [group, misalignment, start] = next->first;
    Window window = {.group = group, .offset = start, .position = 0, .wants = {}};
    for (const auto end = wanted.lower_bound({group, misalignment, start + (width * elementBytes)}); next != end;
         ++next) {
      window.wants.resize(((std::get<2>(next->first) - start) / elementBytes) + 1);
      window.wants.back() = next->second;
    }
    window.wants.resize(PowerOf2Ceil(window.width()));
    window.position = alignTo(filled, window.width());
    if (window.position + window.width() > width) {
      bundles.emplace_back();
      window.position = 0;
    }
    filled = window.position + window.width();
    bundles.back().push_back(std::move(window));
  }
  return bundles;
}

}  // namespace softwarp::compiler
