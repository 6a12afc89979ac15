/* Programs include this name; what they expect of it is part of nvToolsExt.h. */
#include "nvToolsExt.h"
