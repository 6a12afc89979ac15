#include <cstring>

#include "abi/texture.h"
#include "runtime/api/context.h"

namespace softwarp::runtime::api {
namespace {

using Holder = abi::TextureFact::Holder;

constexpr size_t kMostLikelyKinds = 3;

// The kinds of all objects, if there are few. Objects sort by kind.
std::vector<abi::TextureFact> likelyKinds(const TextureTable& table) {
  std::vector<abi::TextureFact> facts;
  for (auto next = table.objects.begin(); next != table.objects.end();
       next = table.objects.upper_bound(next->first | abi::textureAddress(UINT64_MAX))) {
    if (facts.size() == kMostLikelyKinds) return {};
    facts.push_back({abi::textureKindBits(next->first), Holder::Memory});
  }
  return facts;
}

}  // namespace

// A texture object's type is a plain integer, so it is known by its value. A word that only looks like one does no
// harm: its fact tells its top bits, which is still true.
std::vector<abi::TextureFact> textureFactsOf(Call& call, const LoadedKernel& loaded, void* const* arguments) {
  std::vector<abi::TextureFact> facts;
  for (const abi::ParameterInfo& parameter : loaded.kernel.info().parameters) {
    const auto* bytes = static_cast<const char*>(*arguments++);
    cudaTextureObject_t word = 0;
    for (uint32_t offset = 0; offset + sizeof word <= parameter.bytes; offset += sizeof word) {
      std::memcpy(&word, bytes + offset, sizeof word);
      if (abi::mayBeTextureObject(word) && call->textures.objects.contains(word))
        facts.push_back({abi::textureKindBits(word), Holder::Arguments, parameter.offset + offset});
    }
  }
  for (uint32_t index = 0; index < loaded.textureReferences.size(); ++index) {
    for (const auto& [reference, binding] : call->textures.bindings) {
      if (binding.variable == loaded.textureReferences[index])
        facts.push_back({abi::textureKindBits(binding.object), Holder::Reference, index});
    }
  }
  return facts.empty() ? likelyKinds(call->textures) : facts;
}

}  // namespace softwarp::runtime::api
