/* Seeded random programs in lockstep, until one does not agree. */
#ifndef VERIFY_FUZZ_H
#define VERIFY_FUZZ_H

#include "verify/verify.h"

enum { FUZZ_FORMS = 4096 };

typedef struct campaign campaign;

typedef struct {
    const char *unit;      /* what a program is made of, in the plural */
    const char *form_name; /* likewise, for what is covered */
    uint64_t usual_amount; /* of that unit */
    void (*make)(const campaign *c, uint64_t index, test_case *made);
    /* Adds a program to the campaign's `amount` and `covered`. */
    void (*count)(campaign *c, const test_case *made);
    bool (*is_tried)(const campaign *c, uint32_t form);
    /* Takes from a failing case all that it can lose and still fail in the same way. */
    void (*shrink)(rig *r, test_case *failing);
} fuzzer;

struct campaign {
    verify_plan plan;
    const fuzzer *fuzzer;
    uint64_t seed, wanted;
    bool wild; /* programs need not be legal */
    GMutex lock;
    uint64_t programs, amount, cycles;
    bool covered[FUZZ_FORMS];
    uint64_t failing; /* the first program that does not agree, or UINT64_MAX */
};

extern const fuzzer rsp_fuzzer, rdp_fuzzer, rcp_fuzzer;

void campaign_run(campaign *c);

/* Shrinks the failing program, and saves it as the battery does. */
bool campaign_save_failure(const campaign *c, GPtrArray *words, GError **error);

#endif
