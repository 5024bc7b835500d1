/* The memory that Map gives. */
#ifndef RUNNER_EXECUTE_MODEL_MAPPING_H
#define RUNNER_EXECUTE_MODEL_MAPPING_H

#include "runner/execute/execution.h"

/*
 * Judges the pointer and the pitches of a subresource with that layout. If they cannot be used, it ends the
 * case and returns false.
 */
bool judge_mapping(struct execution *execution, const D3D11_MAPPED_SUBRESOURCE *mapped, size_t row_size,
                   size_t rows, size_t layers);

void judge_alignment(struct execution *execution, const void *pointer);

/* Programs take the DepthPitch of a 2D texture for its size. */
void judge_span(struct execution *execution, const D3D11_MAPPED_SUBRESOURCE *mapped, size_t row_size,
                size_t rows);

static inline uint8_t *mapped_row(const D3D11_MAPPED_SUBRESOURCE *mapped, size_t row, size_t layer)
{
    return (uint8_t *)mapped->pData + layer * mapped->DepthPitch + row * mapped->RowPitch;
}

#endif
