/* Writes log.jsonl through the layer's own output code. */
#ifndef RUNNER_TESTS_REPORT_LOG_DEVICE_H
#define RUNNER_TESTS_REPORT_LOG_DEVICE_H

#include "layer/output/output.h"
#include "layer/rules/findings.h"

/* Adds the lines of one device that raises mips.view-format `errors` times. */
static inline void log_device(struct d3dconform_options options, int errors)
{
    options.json_path = "log.jsonl";
    options.quiet = true;
    struct dc_output *output = dc_output_open(&options);
    dc_output_announce(output, "a test", NULL);
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_findings_add(&findings, DC_RULE_MIPS_VIEW_FORMAT, "a \"quoted\" format");
    const struct dc_report report = {
        DC_RULE_MIPS_VIEW_FORMAT,
        dc_describe_finding(&findings.items[0], "GenerateMips", "m\u00e4p, not UTF-8: \xff")};
    for (int i = 0; i < errors; i++)
        dc_output_report(output, &report, 1);
    dc_output_close(output);
}

#endif
