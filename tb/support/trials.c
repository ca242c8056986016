#include "support/trials.h"

#include <stdlib.h>

enum { SHARE = 8 };

uint32_t trials(uint32_t usual) {
    return getenv("FEWER_TRIALS") ? (usual + SHARE - 1) / SHARE : usual;
}
