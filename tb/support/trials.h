/* How many random cases a test tries. */
#ifndef TRIALS_H
#define TRIALS_H

#include <stdint.h>

/* `usual`, or a share of it under the sanitizers, which make a model several times as slow. */
uint32_t trials(uint32_t usual);

#endif
