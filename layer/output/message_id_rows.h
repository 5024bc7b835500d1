/*
 * The forms of a row in layer/output/message_ids. The includer defines MESSAGE_ID_ROW. Microsoft does not
 * document which mistake raises which id, so most rows go by the id's name.
 */
#ifndef LAYER_OUTPUT_MESSAGE_ID_ROWS_H
#define LAYER_OUTPUT_MESSAGE_ID_ROWS_H

/* clang-format off */
#define ROW(RULE, method, ID) MESSAGE_ID_ROW(RULE, method, NULL, false, ID)
#define ROW_9_X(RULE, method, ID) MESSAGE_ID_ROW(RULE, method, NULL, true, ID)

/* For the findings whose parameter, as the check wrote it, matches a pattern: "*Format", "*#tag". */
#define ROW_AT(RULE, method, parameter, ID) MESSAGE_ID_ROW(RULE, method, parameter, false, ID)
#define ROW_9_X_AT(RULE, method, parameter, ID) MESSAGE_ID_ROW(RULE, method, parameter, true, ID)

#define TEXTURE(RULE, ID) TEXTURE_AT(RULE, NULL, ID)
#define TEXTURE_AT(RULE, parameter, ID)                             \
    ROW_AT(RULE, CreateTexture1D, parameter, CREATETEXTURE1D_##ID), \
    ROW_AT(RULE, CreateTexture2D, parameter, CREATETEXTURE2D_##ID), \
    ROW_AT(RULE, CreateTexture3D, parameter, CREATETEXTURE3D_##ID)

/* STAGES(RULE, SetSamplers, DEVICE_, SETSAMPLERS_SAMPLERS_EMPTY). The prefix may be empty. */
#define STAGES(RULE, method, PREFIX, SUFFIX)   \
    ROW(RULE, VS##method, PREFIX##VS##SUFFIX), \
    ROW(RULE, HS##method, PREFIX##HS##SUFFIX), \
    ROW(RULE, DS##method, PREFIX##DS##SUFFIX), \
    ROW(RULE, GS##method, PREFIX##GS##SUFFIX), \
    ROW(RULE, PS##method, PREFIX##PS##SUFFIX), \
    ROW(RULE, CS##method, PREFIX##CS##SUFFIX)
/* clang-format on */

#endif
