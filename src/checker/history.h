// Which bytes of an object have been written, and who has used them lately.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "checker/operations.h"

namespace softwarp::checker {

struct Object;
struct Shadow;

// Costs nothing until the object is first used.
class History {
 public:
  History();
  ~History();

  Shadow& shadow(const Object& object);

  // Gives the memory back. No launch or copy is running, and the object has been freed.
  void discard();

 private:
  std::atomic<Shadow*> shadow_ = nullptr;
};

enum class Use : uint8_t { Read, Write };

// The ranges of these functions lie inside their objects.

// Reports the races of a copy or a fill with other operations, and remembers it for those to come.
void noteTransfer(const std::shared_ptr<Operation>& transfer, Use use, Object& object, size_t offset, size_t bytes);

// Reports the races of one access by the host with operations that it has not waited for.
void noteHostAccess(const Operation& host, Use use, Object& object, size_t offset, size_t bytes);

// Global and heap memory starts out as never written, and all other as written.
void markWritten(Object& object, size_t offset, size_t bytes);
void copyWritten(Object& to, size_t toOffset, Object& from, size_t fromOffset, size_t bytes);

// For memory that the host can see: what operations that are not retired have done to the page at `offset`, volatile
// and atomic accesses aside.
struct PageUse {
  bool isRead = false;
  bool isWritten = false;
};
PageUse pendingUseOf(Object& object, size_t offset);

}  // namespace softwarp::checker
