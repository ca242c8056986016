/* The build cache, with a builder that only copies a small program. */
#include "cores/cache.h"

#include "base/threads.h"
#include "support/support.h"

#include <unistd.h>

typedef struct {
    const char *input;
    gint builds, products;
} job;

static bool copy_program(void *context, G_GNUC_UNUSED const char *work, const char *product,
                         GPtrArray *inputs, GError **error) {
    job *j = context;
    g_atomic_int_inc(&j->builds);
    g_ptr_array_add(inputs, g_strdup(j->input));
    g_autoptr(GBytes) program = read_file("/bin/sh", error);
    return program &&
           write_file(product, g_bytes_get_data(program, NULL), g_bytes_get_size(program), error);
}

static char *get(job *j) {
    return cache_get(j->input, ".so", copy_program, j, NULL);
}

static void *count_product(void *context) {
    job *j = context;
    g_autofree char *product = get(j);
    g_atomic_int_add(&j->products, product != NULL);
    return NULL;
}

static void forget(const char *product) {
    g_autofree char *folder = g_path_get_dirname(product);
    remove_folder(folder);
}

TEST(Cache, ManyAtOnceBuildOnceAndSeeAnEditUnderAnyName) {
    job j = {.input = save_text("cached \\n\n\377.v", "one")};
    run_in_threads(8, count_product, &j);
    CHECK_EQ(j.products, 8);
    CHECK_EQ(j.builds, 1);
    CHECK(write_file(j.input, "two", 3, NULL));
    g_autofree char *product = get(&j);
    CHECK_EQ(j.builds, 2);
    forget(product);
}

TEST(Cache, ATruncatedProductIsBuiltAgain) {
    job j = {.input = save_text("truncated.v", "")};
    g_autofree char *product = get(&j);
    g_autoptr(GBytes) whole = load(product);
    const off_t sizes[] = {0, 5000, (off_t)g_bytes_get_size(whole) - 1};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        CHECK_EQ(truncate(product, sizes[i]), 0);
        g_free(get(&j));
        CHECK(same_content(product, "/bin/sh"));
    }
    forget(product);
}
