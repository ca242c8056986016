#include "support/support.h"

TEST(Mutator, ItsOwnTestsPass) {
    const outcome *o = RUN("python3", "-B", project("tb/mutate/mutator_test.py"));
    CHECK_HAS(o->err, "\nOK\n");
    CHECK_EQ(o->code, 0);
}
