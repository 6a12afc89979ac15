// Puts a race between two threads in words.

#include <fmt/core.h>

#include <algorithm>

#include "checker/block_check.h"
#include "checker/sites.h"

namespace softwarp::checker {
namespace {

struct Relation {
  const char* other;
  const char* cure;
};

Relation relationOf(const Access& earlier, const Access& later, bool isSameGrid, bool isSameLine) {
  if (!isSameGrid)
    return {"a kernel in another stream",
            "Launch both in one stream, or order the streams with cudaEventRecord and cudaStreamWaitEvent."};
  if (earlier.block != later.block) {
    return {"a thread of another block",
            isSameLine ? "Use an atomic such as atomicAdd, or give each thread an element of its own."
                       : "Blocks run in any order: split the kernel in two, use atomics, or write the data, "
                         "__threadfence(), and then set a flag."};
  }
  if (earlier.sharesWarpWith(later) && !earlier.is(abi::Order::Plain) && !later.is(abi::Order::Plain))
    return {"another lane of the warp",
            "Lanes do not keep step, and `volatile` does not make them: put __syncwarp() between the two."};
  return {earlier.sharesWarpWith(later) ? "another lane of the warp" : "another thread of the block",
          isSameLine ? "Put __syncthreads() between one step's writes and the next step's reads, or use an atomic."
                     : "Put __syncthreads() between the two, where every thread of the block reaches it."};
}

}  // namespace

void BlockCheck::reportRace(const Lane& lane, abi::Site& site, const Known* known, size_t start, size_t offset,
                            Access earlier) {
  const KnownSite& own = siteNumbered(numberOf(site));
  const KnownSite& other = siteNumbered(earlier.site);
  report(Kind::Race, own.place, other.place, [&] {
    Access later = earlier;
    later.block = order_.serial();
    later.thread = lane.index;
    later.order = static_cast<uint32_t>(own.order);
    const bool isSameGrid = grid_->holds(earlier.block);
    const std::shared_ptr<GridRecord> otherGrid = isSameGrid ? nullptr : pendingGridOf(earlier.block);
    const Relation relation = relationOf(earlier, later, isSameGrid, own.place->line == other.place->line);

    const auto variable = std::ranges::find(variables_, start, &abi::SharedVariable::offset);
    const std::string memory = known != nullptr ? describe(*known->object)
                               : variable != variables_.end()
                                   ? fmt::format("the __shared__ variable '{}'", variable->name)
                                   : "shared memory";
    const bool isNamed = *site.name == 0 || memory.ends_with(fmt::format("'{}'", site.name));
    Finding finding = {
        fmt::format("{}{} at element {} of {} races with a{} {} by {}", nounFor(own),
                    isNamed ? "" : fmt::format(" through '{}'", site.name), (offset - start) / site.elementBytes,
                    memory, other.order == abi::Order::Atomic ? "n" : "", nounFor(other), relation.other),
        order_.context(lane),
        {},
        relation.cure};
    const std::string who = isSameGrid  ? grid_->describe(earlier.block, earlier.thread)
                            : otherGrid ? fmt::format("kernel {}, {}", otherGrid->kernel,
                                                      otherGrid->describe(earlier.block, earlier.thread))
                                        : "the other kernel";
    finding.notes.push_back({other.place, fmt::format("the {} by {}", nounFor(other), who)});
    if (otherGrid) {
      finding.notes.push_back({otherGrid->operation->place, fmt::format("{} was launched here", otherGrid->kernel)});
      finding.notes.push_back({grid_->operation->place, fmt::format("{} was launched here", grid_->kernel)});
    }
    if (known != nullptr) std::ranges::copy(notesOn(*known->object), std::back_inserter(finding.notes));
    return finding;
  });
}

}  // namespace softwarp::checker
