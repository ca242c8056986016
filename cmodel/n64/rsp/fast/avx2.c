/* On x86-64 the build gives this file -mavx2. */
#define EXECUTE gp_rsp_execute_avx2
#include "execute.h"
