#include "layer/output/tally.h"

#include "layer/platform/language.h"

#include <stddef.h>

enum dc_tally_decision dc_tally_add(struct dc_tally *tally, const struct d3dconform_finding *finding,
                                    unsigned repeat_limit)
{
    tally->total++;
    tally->last_call = finding->call;
    if (repeat_limit == D3DCONFORM_NO_LIMIT)
        return DC_WRITE;

    const char *const texts[] = {finding->call, finding->object, finding->parameter, finding->message};
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        hash = dc_hash_text(hash, texts[i]);

    unsigned place = 0;
    while (place < tally->variant_count && tally->variants[place].hash != hash)
        place++;
    const bool has_place = place < DC_MAX_VARIANTS;
    if (has_place && place == tally->variant_count)
        tally->variant_count++;
    tally->variants[place].hash = hash;

    const uint64_t earlier = tally->variants[place].count++;
    const unsigned limit = has_place ? repeat_limit : 0;
    if (earlier < limit)
        return DC_WRITE;
    tally->held_back++;
    if (earlier > limit)
        return DC_HOLD_BACK;
    return has_place ? DC_HOLD_BACK_FIRST_REPEAT : DC_HOLD_BACK_FIRST_VARIANT;
}
