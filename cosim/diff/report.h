/* Tells what a comparison of two traces found, as text and as JSON. */
#ifndef DIFF_REPORT_H
#define DIFF_REPORT_H

#include "diff/compare.h"

/* The verdict, the first difference and a count for each signal. */
void report_diff(const trace_diff *c, GString *text, json_t *json);

/* How the signals were paired, and what was not compared. */
void report_coverage(const trace_diff *c, GString *text, json_t *json);

/* In A's units. */
void append_time(GString *text, const trace_diff *c, const char *before, instant time);
json_t *time_json(const trace_diff *c, instant time);

#endif
