#include "runtime/api/user_objects.h"

#include "runtime/api/context.h"
#include "runtime/support/threads.h"

namespace softwarp::runtime::api {
namespace {

void checkCount(unsigned count) { require(count != 0 && count <= INT_MAX); }

// The last reference may go under the context's lock, so the destructor runs on another thread, as it does with a GPU.
void destroySoon(cudaUserObject_t handle, void* pointer, cudaHostFn_t destroy) {
  static SerialTasks& destructors = *new SerialTasks("softwarp-object");
  destructors.post([=] {
    Call()->userObjects.all.remove(handle);
    hostThread.isInCallback = true;
    destroy(pointer);
    hostThread.isInCallback = false;
  });
}

Reference referenceTo(Call& call, cudaUserObject_t handle, unsigned count) {
  checkCount(count);
  Reference reference = {call->userObjects.all.at(handle).lock(), count};
  require(reference.object.use_count() != 0);
  return reference;
}

void add(References& references, cudaUserObject_t handle, const Reference& more) {
  Reference& reference = references[handle];
  reference = {more.object, reference.count + more.count};
}

void drop(References& references, cudaUserObject_t handle, unsigned count) {
  checkCount(count);
  const auto found = references.find(handle);
  require(found != references.end() && found->second.count >= count);
  found->second.count -= count;
  if (found->second.count == 0) references.erase(found);
}

}  // namespace

extern "C" {

cudaError_t cudaUserObjectCreate(cudaUserObject_t* object, void* pointer, cudaHostFn_t destroy, unsigned count,
                                 unsigned flags) {
  return use([&](Call& call) {
    require(object != nullptr && destroy != nullptr && flags == cudaUserObjectNoDestructorSync);
    checkCount(count);
    const cudaUserObject_t handle = *object = call->userObjects.all.add({});
    const std::shared_ptr<void> shared(pointer, [=](void* last) { destroySoon(handle, last, destroy); });
    call->userObjects.all.at(handle) = shared;
    add(call->userObjects.ofProgram, handle, {shared, count});
  });
}

cudaError_t cudaUserObjectRetain(cudaUserObject_t object, unsigned count) {
  return use([&](Call& call) { add(call->userObjects.ofProgram, object, referenceTo(call, object, count)); });
}

cudaError_t cudaUserObjectRelease(cudaUserObject_t object, unsigned count) {
  return use([&](Call& call) { drop(call->userObjects.ofProgram, object, count); });
}

cudaError_t cudaGraphRetainUserObject(cudaGraph_t graph, cudaUserObject_t object, unsigned count, unsigned flags) {
  return use([&](Call& call) {
    require(flags <= cudaGraphUserObjectMove);
    References& references = call->graphs.graph(graph).userObjects;
    const Reference reference = referenceTo(call, object, count);
    if (flags == cudaGraphUserObjectMove) drop(call->userObjects.ofProgram, object, count);
    add(references, object, reference);
  });
}

cudaError_t cudaGraphReleaseUserObject(cudaGraph_t graph, cudaUserObject_t object, unsigned count) {
  return use([&](Call& call) { drop(call->graphs.graph(graph).userObjects, object, count); });
}

}  // extern "C"

}  // namespace softwarp::runtime::api
