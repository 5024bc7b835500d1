/* Checks of Direct3D 12 shader resource views. `resource` and `view` are NULL where the application's were.
 */
#ifndef LAYER_RULES_D3D12_VIEW_H
#define LAYER_RULES_D3D12_VIEW_H

#include "layer/rules/d3d12_desc.h"
#include "layer/rules/findings.h"

/* What holds on any platform: the view describes a part of the resource, or a null descriptor. */
void dc_check_d3d12_view(const D3D12_RESOURCE_DESC *resource, const D3D12_SHADER_RESOURCE_VIEW_DESC *view,
                         struct dc_findings *findings);

/* What a PC adds. `may_cast` says that the resource may have been created with a list of castable formats. */
void dc_check_d3d12_view_on_pc(const D3D12_RESOURCE_DESC *resource,
                               const D3D12_SHADER_RESOURCE_VIEW_DESC *view,
                               D3D12_CPU_DESCRIPTOR_HANDLE destination, bool may_cast,
                               struct dc_findings *findings);

#endif
