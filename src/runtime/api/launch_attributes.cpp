#include "runtime/api/launch_attributes.h"

#include <cstring>

#include "runtime/api/context.h"

namespace softwarp::runtime::api {
namespace {

using Holder = LaunchAttributes::Holder;

bool has(Holder holder, cudaLaunchAttributeID id) {
  switch (id) {
    case cudaLaunchAttributeAccessPolicyWindow:
    case cudaLaunchAttributePriority:
    case cudaLaunchAttributeMemSyncDomain:
      return true;
    case cudaLaunchAttributeSynchronizationPolicy:
      return holder == Holder::Stream;
    case cudaLaunchAttributeCooperative:
    case cudaLaunchAttributeClusterDimension:
    case cudaLaunchAttributePreferredSharedMemoryCarveout:
      return holder != Holder::Stream;
    case cudaLaunchAttributeIgnore:
    case cudaLaunchAttributeProgrammaticStreamSerialization:
      return holder == Holder::Launch;
  }
  return false;
}

void check(const cudaAccessPolicyWindow& window, const cudaDeviceProp& device) {
  require(window.num_bytes <= static_cast<size_t>(device.accessPolicyMaxWindowSize));
  require(window.hitRatio >= 0 && window.hitRatio <= 1);
  require(static_cast<unsigned>(window.hitProp) <= cudaAccessPropertyPersisting &&
          static_cast<unsigned>(window.missProp) <= cudaAccessPropertyStreaming);
}

LaunchAttributes& attributesOf(Call& call, cudaGraphNode_t node) {
  return output(std::get_if<KernelOperation>(&call->graphs.node(node).operation)).attributes;
}

}  // namespace

cudaLaunchAttributeValue LaunchAttributes::get(Holder holder, cudaLaunchAttributeID id) const {
  require(has(holder, id));
  cudaLaunchAttributeValue value = {};
  if (id == cudaLaunchAttributeAccessPolicyWindow) value.accessPolicyWindow = window;
  if (id == cudaLaunchAttributeSynchronizationPolicy) std::memcpy(&value.syncPolicy, &synchronization, sizeof(int));
  if (id == cudaLaunchAttributeMemSyncDomain) value.memSyncDomain = domain;
  if (id == cudaLaunchAttributePriority) value.priority = priority;
  if (id == cudaLaunchAttributePreferredSharedMemoryCarveout) value.sharedMemCarveout = carveout;
  if (id == cudaLaunchAttributeCooperative) value.cooperative = cooperative ? 1 : 0;
  return value;
}

void LaunchAttributes::set(Holder holder, cudaLaunchAttributeID id, const cudaLaunchAttributeValue& value,
                           const cudaDeviceProp& device) {
  require(has(holder, id));
  switch (id) {
    case cudaLaunchAttributeAccessPolicyWindow:
      check(value.accessPolicyWindow, device);
      window = value.accessPolicyWindow;
      break;
    case cudaLaunchAttributeSynchronizationPolicy:
      require(value.syncPolicy >= cudaSyncPolicyAuto && value.syncPolicy <= cudaSyncPolicyBlockingSync);
      synchronization = value.syncPolicy;
      break;
    case cudaLaunchAttributeMemSyncDomain:
      require(static_cast<unsigned>(value.memSyncDomain) <= cudaLaunchMemSyncDomainRemote);
      domain = value.memSyncDomain;
      break;
    case cudaLaunchAttributePriority:
      priority = possiblePriority(value.priority);
      break;
    case cudaLaunchAttributePreferredSharedMemoryCarveout:
      carveout = checkedCarveout(static_cast<int>(value.sharedMemCarveout));
      break;
    case cudaLaunchAttributeCooperative:
      cooperative = value.cooperative != 0;
      break;
    case cudaLaunchAttributeClusterDimension:
      require(volume({value.clusterDim.x, value.clusterDim.y, value.clusterDim.z}) <= 1, cudaErrorNotSupported,
              "clusters need sm_90");
      break;
    case cudaLaunchAttributeIgnore:
    case cudaLaunchAttributeProgrammaticStreamSerialization:  // it permits an overlap, and demands none
      break;
  }
}

int checkedCarveout(int percent) {
  require(percent >= cudaSharedmemCarveoutDefault && percent <= cudaSharedmemCarveoutMaxShared);
  return percent;
}

extern "C" {

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaLaunchAttributeID id, cudaLaunchAttributeValue* value) {
  return use([&](Call& call) { output(value) = call.stream(stream).attributes.get(Holder::Stream, id); });
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaLaunchAttributeID id,
                                   const cudaLaunchAttributeValue* value) {
  return use([&](Call& call) {
    Stream& target = call.stream(stream);
    LaunchAttributes attributes = target.attributes;
    attributes.set(Holder::Stream, id, output(value), target.context->device.properties());
    target.context->streams.configure(target, attributes);
  });
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from) {
  return use([&](Call& call) {
    Stream& target = call.stream(to);
    target.context->streams.configure(target, call.stream(from).attributes);
  });
}

cudaError_t cudaGraphKernelNodeGetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID id,
                                            cudaLaunchAttributeValue* value) {
  return use([&](Call& call) { output(value) = attributesOf(call, node).get(Holder::Node, id); });
}

cudaError_t cudaGraphKernelNodeSetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID id,
                                            const cudaLaunchAttributeValue* value) {
  return use(
      [&](Call& call) { attributesOf(call, node).set(Holder::Node, id, output(value), call->device.properties()); });
}

cudaError_t cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t to, cudaGraphNode_t from) {
  return use([&](Call& call) { attributesOf(call, to) = attributesOf(call, from); });
}

// No line of the cache ever persists.
cudaError_t cudaCtxResetPersistingL2Cache() {
  return use([](Call&) {});
}

}  // extern "C"

}  // namespace softwarp::runtime::api
