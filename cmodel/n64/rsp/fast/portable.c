#define EXECUTE gp_rsp_execute_portable
#include "execute.h"
