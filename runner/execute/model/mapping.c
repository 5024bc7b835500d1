#include "runner/execute/model/mapping.h"

#include "runner/base/text.h"

#include <stdlib.h>

static void report(struct execution *execution, const char *cause, char *expected, char *actual)
{
    execution_diverged(execution, &(struct mismatch){.rule = dc_rule(DC_RULE_MAP_LAYOUT),
                                                     .impact = IMPACT_ANSWER,
                                                     .cause = cause,
                                                     .expected = expected,
                                                     .actual = actual});
    free(actual);
    free(expected);
}

void judge_alignment(struct execution *execution, const void *pointer)
{
    const unsigned alignment =
        execution_device(execution)->request.feature_level >= D3D_FEATURE_LEVEL_10_0 ? 16 : 4;
    const unsigned excess = (unsigned)((uintptr_t)pointer % alignment);
    if (excess)
        report(execution, "Map gives a pointer that is not aligned",
               format_string("a multiple of %u", alignment), format_string("%u bytes past one", excess));
}

/* The last row needs no padding. */
static size_t mapped_layer_size(const D3D11_MAPPED_SUBRESOURCE *mapped, size_t row_size, size_t rows)
{
    return (rows - 1) * mapped->RowPitch + row_size;
}

void judge_span(struct execution *execution, const D3D11_MAPPED_SUBRESOURCE *mapped, size_t row_size,
                size_t rows)
{
    const size_t layer_size = mapped_layer_size(mapped, row_size, rows);
    if (mapped->DepthPitch < layer_size)
        report(execution, "Map gives a DepthPitch that does not span all rows",
               format_string("at least %zu", layer_size), format_string("%u", mapped->DepthPitch));
}

bool judge_mapping(struct execution *execution, const D3D11_MAPPED_SUBRESOURCE *mapped, size_t row_size,
                   size_t rows, size_t layers)
{
    if (!mapped->pData)
        return execution_relies_on(execution, "Map", E_POINTER);
    const size_t layer_size = mapped_layer_size(mapped, row_size, rows);
    if (rows > 1 && mapped->RowPitch < row_size)
        report(execution, "Map gives a RowPitch at which rows overlap",
               format_string("at least %zu", row_size), format_string("%u", mapped->RowPitch));
    else if (layers > 1 && mapped->DepthPitch < layer_size)
        report(execution, "Map gives a DepthPitch at which depth slices overlap",
               format_string("at least %zu", layer_size), format_string("%u", mapped->DepthPitch));
    else
        return true;
    execution_end(execution);
    return false;
}
