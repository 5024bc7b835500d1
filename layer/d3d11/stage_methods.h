/* Chooses among the six forms of a context's method. */
#ifndef LAYER_D3D11_STAGE_METHODS_H
#define LAYER_D3D11_STAGE_METHODS_H

#include "layer/api/stage.h"

/* DC_STAGE_METHOD(driver, DC_STAGE_PIXEL, GetSamplers) is the driver's PSGetSamplers. */
#define DC_STAGE_METHOD(driver, stage, Method)                                                               \
    ((stage) == DC_STAGE_PIXEL      ? (driver)->lpVtbl->PS##Method                                           \
     : (stage) == DC_STAGE_VERTEX   ? (driver)->lpVtbl->VS##Method                                           \
     : (stage) == DC_STAGE_COMPUTE  ? (driver)->lpVtbl->CS##Method                                           \
     : (stage) == DC_STAGE_GEOMETRY ? (driver)->lpVtbl->GS##Method                                           \
     : (stage) == DC_STAGE_HULL     ? (driver)->lpVtbl->HS##Method                                           \
                                    : (driver)->lpVtbl->DS##Method)

#endif
