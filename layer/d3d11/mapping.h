/* Keeps track of the subresources that each context has mapped, and checks their other uses against that. */
#ifndef LAYER_D3D11_MAPPING_H
#define LAYER_D3D11_MAPPING_H

#include "layer/d3d11/track.h"
#include "layer/hook/call.h"
#include "layer/rules/transfer/mapped.h"

/* For DC_EVERY_SUBRESOURCE, it is that of the first one which is mapped. */
struct dc_map_history dc_map_history(const struct dc_context *context,
                                     const struct dc_resource_record *resource, UINT subresource);

/* After a Map that succeeded, and after any Unmap. */
void dc_note_map(struct dc_context *context, struct dc_resource_record *resource, UINT subresource,
                 D3D11_MAP type);
void dc_note_unmap(struct dc_context *context, struct dc_resource_record *resource, UINT subresource);

/* The history of the first mapped subresource that a view or a buffer's binding covers, or of any other. */
struct dc_map_history dc_map_history_of_binding(const struct dc_context *context,
                                                const struct dc_record *bound);

/* For an argument that the GPU reads or writes. The object may be NULL, or a resource or any view. */
void dc_check_unmapped(struct dc_call *call, void *object, UINT subresource, const char *parameter);

#endif
