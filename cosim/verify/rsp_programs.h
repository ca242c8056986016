/* Seeded RSP programs. Each sets every register first, always halts, and leaves its state in DMEM.
 */
#ifndef VERIFY_RSP_PROGRAMS_H
#define VERIFY_RSP_PROGRAMS_H

#include "sockets/rsp/program.h"

#include <glib.h>

/* None takes longer, even on a slow core. */
enum { RSP_PROGRAM_CYCLES = 5000000 };

/* All sorts of instructions, leaning toward hazards, clamps and odd alignments. Only a `racy` one
 * has results that hang on timing, or on encodings that no console test confirms. */
void rsp_random_program(rsp_program *program, uint64_t seed, bool racy);

/* The same, with snippets mixed in while there is room. Each is this many words, which branch only
 * within it and write only free registers. */
enum { RSP_SNIPPET_WORDS = 4 };
void rsp_program_around(rsp_program *program, uint64_t seed, bool racy, const uint32_t *snippets,
                        uint32_t count);

/* A random instruction for one, of any operation but a branch, BREAK or COP0. */
uint32_t rsp_plain_word(GRand *random, gp_rsp_op op, uint32_t element, bool racy);
bool rsp_is_free(uint32_t scalar_register);

/* One operation, with each element selector. MTC0's has DMA. */
void rsp_operation_program(rsp_program *program, uint64_t seed, gp_rsp_op op);

/* Puts NOPs between two addresses, in place of all that the program can lose and still keep those
 * promises. Returns whether there was any. */
bool rsp_blank_out(rsp_program *program, uint32_t start, uint32_t end);

bool rsp_is_confirmed(gp_rsp_op op);

/* Whether an operation has an element selector, and a word's. */
bool rsp_has_element(gp_rsp_op op);
uint32_t rsp_element_of(uint32_t word);

#endif
