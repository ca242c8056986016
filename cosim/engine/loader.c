#include "engine/loader.h"

static bool stops_at_once(const core_abi *abi, const char *plusarg) {
    void *instance = abi->create();
    if (plusarg)
        abi->plusarg(instance, plusarg);
    bool stopped = abi->eval(instance, 0) != NULL;
    abi->destroy(instance);
    return stopped;
}

bool loader_exists(const core_abi *abi, const char *chip) {
    g_autofree char *question = g_strconcat("+goldpin_has_loader=", chip, NULL);
    return stops_at_once(abi, question) && !stops_at_once(abi, NULL);
}

void loader_give(core *c, const char *prefix, const char *name, uint32_t value) {
    g_autofree char *text = g_strdup_printf("+%s%s=%" PRIx32, prefix, name, value);
    c->abi->plusarg(c->instance, text);
}

void loader_give_bytes(core *c, const char *prefix, const char *name, const void *bytes,
                       size_t size) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "+%s%s=", prefix, name);
    for (size_t i = 0; i < size; i++)
        g_string_append_printf(text, "%02x", ((const uint8_t *)bytes)[i]);
    c->abi->plusarg(c->instance, text->str);
}

void loader_give_words(core *c, const char *prefix, const char *name, const void *words,
                       size_t size, size_t word_size) {
    g_autofree uint8_t *bytes = g_malloc(size);
    size_t swap = G_BYTE_ORDER == G_LITTLE_ENDIAN ? word_size - 1 : 0;
    for (size_t i = 0; i < size; i++)
        bytes[i] = ((const uint8_t *)words)[i ^ swap];
    loader_give_bytes(c, prefix, name, bytes, size);
}

void loader_pulse_reset(core *c) {
    c->abi->plusarg(c->instance, "+goldpin_loads");
    core_set(c, PIN_RST, true);
    core_clock(c, false);
    core_set(c, PIN_RST, false);
    core_clock(c, false);
}
