#include "layer/state/life.h"

atomic_uint dc_held_counts[DC_UNLIMITED];
