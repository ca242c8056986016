/* On x86-64 the build gives this file -mavx2. */
#define EXECUTE rsp_execute_avx2
#include "execute.h"
