// Compiled with each Verilated core, to give it the C interface of core_abi.h.
#include "Vcore.h"
#include "cores/data_files.h"
#include "engine/core_abi.h"
#include "verilated_save.h"
#include "verilated_vcd_c.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

struct Instance {
    OpenFiles files;
    VerilatedContext context;
    std::unique_ptr<Vcore> top;
    std::unique_ptr<VerilatedVcdC> vcd;
    std::vector<core_port> ports;
    std::string stopped; // why, once it has
    uint64_t half_clock = 0;
};

Instance &enter(void *instance) {
    auto &self = *static_cast<Instance *>(instance);
    // In a shared object, each thread-local variable costs a call.
    if (open_files != &self.files) {
        Verilated::threadContextp(&self.context);
        open_files = &self.files;
    }
    return self;
}

// No exception may reach the C caller. The next eval reports it.
template <typename Action> void guarded(void *instance, Action action) {
    Instance &self = enter(instance);
    try {
        if (self.stopped.empty())
            action(self);
    } catch (const std::exception &failure) {
        self.stopped = failure.what();
    }
}

std::atomic<int32_t> start_seed;

void random_start(int32_t seed) {
    start_seed = seed;
}

std::unique_ptr<Vcore> new_top(VerilatedContext &context) {
    // Seeding one context restarts every thread's generator, so instances must take turns.
    static std::mutex seeding;
    std::unique_lock<std::mutex> turn(seeding, std::defer_lock);
    if (start_seed != 0) {
        constexpr int random_bits = 2;
        turn.lock();
        context.randReset(random_bits);
        context.randSeed(start_seed);
    }
    return std::make_unique<Vcore>(&context, "TOP");
}

// An input that no socket drives is low, whatever the seed.
template <typename Value>
void add_port(Instance &self, const char *name, Value &value, uint32_t bits, bool is_input) {
    if (is_input)
        value = Value{};
    self.ports.push_back({name, &value, bits, is_input});
}

void construct(Instance &self) {
    self.context.threads(1);
    self.context.traceEverOn(true);
    self.context.commandArgs(0, static_cast<const char **>(nullptr)); // or asking for one is fatal
#if VERILATOR_VERSION_INTEGER >= 5024000
    self.context.quiet(true); // or each instance asks the system for its CPU time
#endif
    self.top = new_top(self.context);
#define PORT(name, bits, is_input) add_port(self, #name, self.top->name, bits, is_input);
#include "ports.inc"
}

void *create() {
    auto *self = new Instance;
    guarded(self, construct);
    self->ports.push_back({});
    return self;
}

void destroy(void *instance) {
    delete &enter(instance);
}

const core_port *ports(void *instance) {
    return enter(instance).ports.data();
}

void plusarg(void *instance, const char *text) {
    guarded(instance, [&](Instance &self) { self.context.commandArgsAdd(1, &text); });
}

const char *eval(void *instance, uint64_t half_clock) {
    guarded(instance, [=](Instance &self) {
        if (self.vcd && half_clock != self.half_clock)
            self.vcd->dump(self.half_clock);
        self.half_clock = half_clock;
        // The rest of eval() serves only a core's own $dumpvars, which would slow every run.
        self.top->eval_step();
    });
    const std::string &stopped = static_cast<Instance *>(instance)->stopped;
    return stopped.empty() ? nullptr : stopped.c_str();
}

void trace(void *instance, const char *path) {
    Instance &self = enter(instance);
    if (self.vcd)
        self.vcd->dump(self.half_clock);
    self.vcd.reset();
    if (path == nullptr)
        return;
    guarded(instance, [=](Instance &traced) {
        traced.vcd = std::make_unique<VerilatedVcdC>();
        traced.top->trace(traced.vcd.get(), 99);
        traced.vcd->open(path);
    });
}

#ifdef GOLDPIN_SAVABLE

class Saver : public VerilatedSerialize {
    core_sink *sink;
    void *context;

  public:
    Saver(core_sink *sink, void *context) : sink(sink), context(context) {}

    void flush() override {
        sink(context, m_bufp, m_cp - m_bufp);
        m_cp = m_bufp;
    }
};

class Restorer : public VerilatedDeserialize {
    const uint8_t *next;
    const uint8_t *end;

  public:
    Restorer(const uint8_t *bytes, size_t size) : next(bytes), end(bytes + size) {
        m_endp = m_bufp;
    }

    void fill() override {
        m_endp = std::copy(m_cp, m_endp, m_bufp);
        m_cp = m_bufp;
        size_t size = std::min(end - next, m_bufp + bufferSize() - m_endp);
        std::copy_n(next, size, m_endp);
        next += size;
        m_endp = m_bufp + bufferSize();
    }
};

void save(void *instance, core_sink *sink, void *context) {
    Instance &self = enter(instance);
    Saver saver(sink, context);
    saver << self.half_clock << *self.top;
    saver.flush();
}

void restore(void *instance, const void *bytes, size_t size) {
    guarded(instance, [=](Instance &self) {
        Restorer restorer(static_cast<const uint8_t *>(bytes), size);
        restorer >> self.half_clock >> *self.top;
    });
}

#else

constexpr std::nullptr_t save = nullptr, restore = nullptr;

#endif

[[noreturn]] void stop(const std::string &what, const char *file, int line) {
    if (file == nullptr || *file == '\0')
        throw std::runtime_error(what);
    // The folder may be an alias, which would mean nothing to the user.
    const char *slash = std::strrchr(file, '/');
    throw std::runtime_error(what + " at " + (slash ? slash + 1 : file) + ":" +
                             std::to_string(line));
}

} // namespace

// Verilator's own versions of these would end the process, with an exit code that means nothing.
void vl_finish(const char *file, int line, const char * /*hierarchy*/) {
    stop("$finish", file, line);
}

void vl_stop(const char *file, int line, const char * /*hierarchy*/) {
    stop("$stop or a failed assertion", file, line);
}

void vl_fatal(const char *file, int line, const char * /*hierarchy*/, const char *message) {
    stop(message, file, line);
}

// To Verilator a missing file is only a warning, and the core would run on zeros.
void vl_warn(const char *file, int line, const char * /*hierarchy*/, const char *message) {
    if (std::strstr(message, "$readmem file not found"))
        throw std::runtime_error(std::string("$readmem cannot find '") + file +
                                 "'; name it under `data` in the manifest");
    // Each new instance would repeat it.
    static std::atomic<bool> warned;
    if (!warned.exchange(true))
        std::fprintf(stderr, "goldpin: warning: %s:%d: %s\n", file, line, message);
}

extern "C" __attribute__((visibility("default"))) const core_abi goldpin_core = {
    create, destroy, ports, eval, save, restore, trace, random_start, plusarg};

// Verilator's C++ follows this file. Each of its evaluations would pass messages between the
// threads of a model, and a core has only one, which acts on them at once. Any idle member will do
// instead.
#define mtaskId(id) debug()
#define endOfThreadMTask(queue) debug()
#define endOfEval(queue) debug()
