/* Programs include this name; what they expect of it is part of cuda_runtime.h. */
#include "cuda_runtime.h"
