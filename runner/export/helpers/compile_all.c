/* Makes the compiler check the helpers, which the runner itself holds only as text. */
#include "runner/export/helpers/lifetimes.h"
#include "runner/export/helpers/model.h"
#include "runner/export/helpers/probes.h"
#include "runner/export/helpers/samples.h"
