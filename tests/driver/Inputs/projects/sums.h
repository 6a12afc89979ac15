#pragma once

// The sum of 0, 1, ... count - 1, each scaled by three in another file's device function. Negative after a CUDA error.
extern "C" int scaledSum(int count);
