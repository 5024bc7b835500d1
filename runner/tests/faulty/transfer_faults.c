/* Faults in the calls with which the runner itself writes and reads texels. */
#include "runner/tests/faulty/calls.h"

static void aligns_the_source_pitch(struct update_call *call)
{
    /* Rounded down, so that it stays inside the caller's memory. */
    call->row_pitch &= ~3U;
}

static void maps_with_a_short_pitch(D3D11_MAPPED_SUBRESOURCE *mapped)
{
    mapped->RowPitch /= 2;
}

const struct fault transfer_faults[] = {
    FAULT(update, aligns_the_source_pitch, NULL),
    FAULT(map, maps_with_a_short_pitch, NULL),
    {0},
};
