// Copies that a group shares. Each thread does its part at once, so waiting is only a barrier.
#pragma once

#ifdef __CUDA__
#include "../cooperative_groups.h"

namespace cooperative_groups {
namespace details {

// Neighbouring threads take neighbouring words, which makes whole vectors of them.
template <class Word, class Group>
__SOFTWARP_DEVICE void copyWords(const Group& group, void* to, const void* from, size_t bytes) {
  for (size_t i = group.thread_rank(); i < bytes / sizeof(Word); i += group.size()) {
    static_cast<Word*>(to)[i] = static_cast<const Word*>(from)[i];
  }
}

}  // namespace details

// The size may also be a cuda::aligned_size_t.
template <class Group, class T, class Size>
__SOFTWARP_DEVICE void memcpy_async(const Group& group, T* to, const T* from, const Size& size) {
  using Element = typename std::conditional<std::is_void<T>::value, char, T>::type;
  const size_t bytes = static_cast<size_t>(size);
  if (alignof(Element) >= sizeof(unsigned) && bytes % sizeof(unsigned) == 0) {
    details::copyWords<unsigned>(group, to, from, bytes);
  } else {
    details::copyWords<char>(group, to, from, bytes);
  }
}

template <class Group, class T, class ToCount, class FromCount>
__SOFTWARP_DEVICE void memcpy_async(const Group& group, T* to, const ToCount& toCount, const T* from,
                                    const FromCount& fromCount) {
  const size_t count = ::min(static_cast<size_t>(toCount), static_cast<size_t>(fromCount));
  cooperative_groups::memcpy_async(group, to, from, count * sizeof(T));
}

template <class Group>
__SOFTWARP_DEVICE void wait(const Group& group) {
  group.sync();
}

template <unsigned Pending, class Group>
__SOFTWARP_DEVICE void wait_prior(const Group& group) {
  group.sync();
}

}  // namespace cooperative_groups
#endif
