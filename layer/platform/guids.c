/* Defines the interface ids that the Direct3D headers declare. */
#define INITGUID
#include "layer/platform/direct3d.h"
