/* The runtime API and, under swcc, the whole kernel language. swcc includes this file before every CUDA source. */
#ifndef __CUDA_RUNTIME_H__ /* programs test this name */
#define __CUDA_RUNTIME_H__

#include "host_defines.h"

#ifdef __CUDA__
#include "softwarp/language/type_traits.h"
#include "softwarp/math.h"
#endif

#include "cuda_runtime_api.h"
#include "library_types.h"
#include "softwarp/runtime_templates.h"
#include "softwarp/texture_templates.h"
#include "vector_functions.h"

#ifdef __CUDA__
#include "device_launch_parameters.h"
#include "softwarp/language/atomics.h"
#include "softwarp/language/builtin_atomics.h"
#include "softwarp/language/c_library.h"
#include "softwarp/language/dialect.h"
#include "softwarp/language/machine.h"
#include "softwarp/language/memory.h"
#include "softwarp/language/synchronization.h"
#include "softwarp/language/textures.h"
#include "softwarp/language/warp.h"
#endif

#endif
