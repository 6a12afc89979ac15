// Copies and fills. Large ones are spread over the workers in the same proportions as the blocks of a launch.
#pragma once

#include "runtime/cpu/work.h"
#include "runtime/device.h"

namespace softwarp::runtime::cpu {

// Up to this size, a transfer takes less time than handing it to another thread.
inline constexpr size_t kSmallTransferBytes = 64 * kKiB;

// On the calling thread alone.
void perform(const Copy& copy);
void perform(const Fill& fill);

void perform(Executor& executor, const Copy& copy);
void perform(Executor& executor, const Fill& fill);

}  // namespace softwarp::runtime::cpu
