// A core with Verilator's coverage, linked into goldpin in place of the one that it would build.
// As the program ends, each point goes to standard error, with whether any instance reached it.
#include "Vcore.h"
#include "engine/core_abi.h"
#include "mutate/counters.h"

#include <cstdio>
#include <cstring>
#include <vector>

namespace {

struct Totals {
    std::vector<Counter> points;
    std::vector<bool> reached;

    ~Totals() {
        for (size_t i = 0; i < points.size(); i++) {
            const Counter &p = points[i];
            std::fprintf(stderr, "%s\t%s:%d\t%d\t%s\t%d\n", p.page, p.file, p.line, p.column,
                         p.comment, reached[i] ? 1 : 0);
        }
    }
} totals;

std::vector<Counter> being_built;

struct Instance {
    VerilatedContext context;
    std::unique_ptr<Vcore> top;
    std::vector<core_port> ports;
    std::vector<Counter> counters;
};

void *create() {
    auto *self = new Instance;
    self->context.threads(1);
    self->top = std::make_unique<Vcore>(&self->context);
    self->counters.swap(being_built);
#define PORT(name, bits, is_input) self->ports.push_back({#name, &self->top->name, bits, is_input});
#include "ports.inc"
    self->ports.push_back({});
    return self;
}

void destroy(void *instance) {
    const std::unique_ptr<Instance> self(static_cast<Instance *>(instance));
    totals.reached.resize(self->counters.size());
    for (size_t i = 0; i < self->counters.size(); i++) {
        if (*self->counters[i].count != 0)
            totals.reached[i] = true;
    }
    totals.points.swap(self->counters);
}

const core_port *ports(void *instance) {
    return static_cast<Instance *>(instance)->ports.data();
}

const char *eval(void *instance, uint64_t /*half_clock*/) {
    auto *self = static_cast<Instance *>(instance);
    Verilated::threadContextp(&self->context);
    self->top->eval_step();
    return nullptr;
}

void trace(void * /*instance*/, const char * /*path*/) {}

void random_start(int32_t /*seed*/) {}

} // namespace

void add_counter(const Counter &counter) {
    being_built.push_back(counter);
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
extern "C" const core_abi *__wrap_verilated_load(const void * /*manifest*/, void * /*error*/) {
    static const core_abi abi = {create,  destroy, ports,        eval,   nullptr,
                                 nullptr, trace,   random_start, nullptr};
    return &abi;
}

// The core is in no cache, and its campaign is never resumed.
extern "C" char *__wrap_core_digest(const void * /*manifest*/, const void * /*abi*/,
                                    void * /*error*/) {
    return strdup("counting");
}
// NOLINTEND(bugprone-reserved-identifier)
