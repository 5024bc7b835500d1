/* The programmable stages of the Direct3D 11 pipeline. */
#ifndef LAYER_API_STAGE_H
#define LAYER_API_STAGE_H

enum dc_stage {
    DC_STAGE_VERTEX,
    DC_STAGE_HULL,
    DC_STAGE_DOMAIN,
    DC_STAGE_GEOMETRY,
    DC_STAGE_PIXEL,
    DC_STAGE_COMPUTE,
    DC_STAGE_COUNT
};

static inline const char *dc_stage_name(enum dc_stage stage)
{
    static const char *const names[DC_STAGE_COUNT] = {"vertex",   "hull",  "domain",
                                                      "geometry", "pixel", "compute"};
    return names[stage];
}

#endif
