/* A program's breaches of the hardware's rules, with repeats folded. It knows no console. */
#ifndef LINT_FINDINGS_H
#define LINT_FINDINGS_H

#include "base/error.h"

#include <jansson.h>

typedef struct findings findings;

findings *findings_new(void);
void findings_free(findings *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(findings, findings_free)

/* Counts a repeat, if this rule already has a finding with this key. */
bool findings_fold(findings *list, const char *rule, uint32_t key);

/* `where` and `place` say the same, as text and as a JSON object. This takes the object. */
void findings_add(findings *list, const char *rule, uint32_t key, const char *where, json_t *place,
                  const char *message);

uint32_t findings_count(const findings *list);

/* Returns how many there are. */
uint32_t findings_report(const findings *list, GString *text, json_t *json);

#endif
