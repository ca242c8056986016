#define EXECUTE rsp_execute_portable
#include "execute.h"
