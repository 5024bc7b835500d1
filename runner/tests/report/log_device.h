/* Writes log.jsonl through the layer's own output code. */
#ifndef RUNNER_TESTS_REPORT_LOG_DEVICE_H
#define RUNNER_TESTS_REPORT_LOG_DEVICE_H

#include "layer/output/logging.h"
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
    const struct dc_reported_object object = {NULL, "m\u00e4p, not UTF-8: \xff", "Buffer of 4 bytes"};
    const struct dc_report report = {.rule = DC_RULE_MIPS_VIEW_FORMAT,
                                     .finding =
                                         dc_describe_finding(&findings.items[0], "GenerateMips", object.name),
                                     .objects = &object,
                                     .object_count = 1};
    for (int i = 0; i < errors; i++)
        dc_output_log(output, &report);
    dc_output_close(output);
}

#endif
