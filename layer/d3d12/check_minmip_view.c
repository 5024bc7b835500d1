/* The MinMip rules without a device. This must not use the hooks or outputs, which a console lacks. */
#include "layer/rules/minmip.h"

struct d3dconform_minmip_descriptor d3dconform_check_minmip_view(const struct d3dconform_minmip_call *call,
                                                                 d3dconform_callback callback, void *user)
{
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_minmip(call, &findings);
    dc_check_minmip_layout(call, &findings);

    for (unsigned i = 0; callback && i < findings.count; i++) {
        const struct dc_parameter_text parameter = dc_parameter_text(&findings.items[i].location);
        struct d3dconform_finding finding = dc_describe_finding(&findings.items[i], DC_MINMIP_CALL, "");
        finding.parameter = parameter.text;
        callback(&finding, user);
    }
    if (findings.blocks_call)
        return (struct d3dconform_minmip_descriptor){.is_null = true};
    struct d3dconform_minmip_descriptor descriptor = dc_minmip_descriptor(call);
    descriptor.valid = true;
    return descriptor;
}
