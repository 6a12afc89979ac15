// Cooperative groups: blocks, grids, tiles and groups of converged lanes.
#pragma once

#ifdef __CUDA__
#include "softwarp/groups/groups.h"
#include "softwarp/groups/partitions.h"
#include "softwarp/groups/tiles.h"
#endif
