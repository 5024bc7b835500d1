/* The rules of CreateMinMipShaderResourceViewX that hold on a console. None is a limit of the PC. */
#ifndef LAYER_RULES_MINMIP_H
#define LAYER_RULES_MINMIP_H

#include "d3dconform_d3d12.h"
#include "layer/rules/findings.h"

#define DC_MINMIP_CALL "CreateMinMipShaderResourceViewX"

void dc_check_minmip(const struct d3dconform_minmip_call *call, struct dc_findings *findings);

/* The advice on the map's layout, which only a console can follow. */
void dc_check_minmip_layout(const struct d3dconform_minmip_call *call, struct dc_findings *findings);

/* What the call combines, as far as its arguments go. `valid` is left false. */
struct d3dconform_minmip_descriptor dc_minmip_descriptor(const struct d3dconform_minmip_call *call);

#endif
