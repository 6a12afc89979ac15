// The pages of managed and pinned memory that are protected because operations which the host has not waited for
// have used them.
#pragma once

#include <map>
#include <set>
#include <span>

#include "checker/objects.h"

namespace softwarp::runtime::checking {

std::span<char> pageAt(const void* address);
bool protect(std::span<char> pages, int protection);

// No operation may be running while this is used.
class WatchedPages {
 public:
  // Protects what is pending now.
  void update();
  void open();
  void forget(checker::Object& object);

  void earn(size_t effort);

  int protectionAt(const void* address) const;

 private:
  struct Run {
    size_t bytes;
    int protection;
  };

  // False if nothing in it is pending.
  bool watch(checker::Object& object);

  std::set<checker::Object*> objects_;
  std::map<char*, Run, std::greater<>> runs_;

  // In pages that may be looked at, so that many short launches on a large buffer do not each pay for its size.
  size_t credit_ = size_t{1} << 19;
};

}  // namespace softwarp::runtime::checking
