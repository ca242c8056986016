/* The result of `verify`, in each of its forms. */
#ifndef REPORT_VERDICT_H
#define REPORT_VERDICT_H

#include "report/causes.h"
#include "verify/verify.h"

exit_code verdict_code(const verify_result *result);

/* "pass", "FAIL", or "skip" for a level at which no case ran. */
const char *verdict_grade(const verify_result *result, level at);

/* "agrees at instr", or "fails every level". */
char *verdict_reach(const finding *f);
void verdict_opcodes(const finding *f, bool opcodes[OPCODES]);
uint64_t verdict_cases(const finding *f);

void verdict_as_text(const verify_result *result, GString *text);
void verdict_as_json(const verify_result *result, json_t *json);
char *verdict_as_junit(const verify_result *result);
char *verdict_as_html(const verify_result *result);

/* diagram.c: the cycles around a finding, as SVG. */
void append_diagram(GString *page, const probe_table *table, const finding *f);

/* Like printf, with each argument escaped for XML and HTML. */
void append_markup(GString *page, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
