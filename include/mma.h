// nvcuda::wmma: small matrix products that a warp computes together, for all shapes and types of compute
// capability 8.0.
#pragma once

#ifdef __CUDA__
#include "softwarp/mma/fragment.h"
#include "softwarp/mma/multiply.h"
#include "softwarp/mma/transfer.h"
#endif
