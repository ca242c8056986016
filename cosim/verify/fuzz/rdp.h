#ifndef VERIFY_FUZZ_RDP_H
#define VERIFY_FUZZ_RDP_H

#include "verify/fuzz/round.h"

/* Zeros follow the command's own. */
void rdp_command_words(const rdp_program *program, const rdp_record *r,
                       uint64_t words[GP_RDP_LONGEST_COMMAND]);

/* rdp_shrink.c */
void rdp_shrink(fuzz_round *round, test_case *failing, GPtrArray *listing);

#endif
