#include "wave/reader/codes.h"

void codes_init(code_table *codes) {
    *codes = (code_table){.direct = g_array_new(false, true, sizeof(uint32_t)),
                          .others = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                          .all = g_string_new(NULL),
                          .key = g_string_new(NULL)};
}

void codes_clear(code_table *codes) {
    g_array_unref(codes->direct);
    g_hash_table_unref(codes->others);
    g_string_free(codes->all, true);
    g_string_free(codes->key, true);
}

void codes_add(code_table *codes, token code, uint32_t net) {
    uint32_t number = code_number(code);
    if (number < DIRECT_CODES && number >= codes->direct->len)
        g_array_set_size(codes->direct, number + 1);
    if (number < DIRECT_CODES)
        g_array_index(codes->direct, uint32_t, number) = net + 1;
    else /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        g_hash_table_insert(codes->others, g_strndup(code.text, code.size),
                            GUINT_TO_POINTER(net + 1));
    g_string_append_len(g_string_append_c(codes->all, ' '), code.text, (gssize)code.size);
}

uint32_t codes_find_other(code_table *codes, token code) {
    g_string_append_len(g_string_truncate(codes->key, 0), code.text, (gssize)code.size);
    return GPOINTER_TO_UINT(g_hash_table_lookup(codes->others, codes->key->str)) - 1;
}

bool codes_have_longer(const code_table *codes, token start) {
    for (const char *at = codes->all->str; (at = strchr(at, ' '));) {
        at++;
        if (strcspn(at, " ") > start.size && memcmp(at, start.text, start.size) == 0)
            return true;
    }
    return false;
}
