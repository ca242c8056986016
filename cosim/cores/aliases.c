#include "cores/aliases.h"

#include <string.h>
#include <unistd.h>

#define PLAIN G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-./"

static bool is_plain(const char *path) {
    return !path[strspn(path, PLAIN)];
}

/* It keeps a file's suffix, and enough of its name to be known in a message of the simulation. */
static char *link_name(guint index, const char *path) {
    enum { MOST_KEPT = 100 };
    g_autofree char *name = g_strcanon(g_path_get_basename(path), PLAIN, '_');
    size_t length = strlen(name);
    return g_strdup_printf("goldpin-link-%u-%s", index, name + length - MIN(length, MOST_KEPT));
}

static char *link_to(aliases *known, const char *path) {
    guint index = known->paths->len;
    if (g_ptr_array_find_with_equal_func(known->paths, path, g_str_equal, &index))
        return link_name(index, path);
    g_autofree char *name = link_name(index, path);
    g_autofree char *link = g_build_filename(known->work, name, NULL);
    unlink(link); /* an earlier run's, in the same folder */
    /* A file system with no links: the true name works, at least for spaces. */
    if (symlink(path, link) != 0)
        return g_strdup(path);
    g_ptr_array_add(known->paths, g_strdup(path));
    return g_steal_pointer(&name);
}

char *alias_folder(aliases *known, const char *folder) {
    return is_plain(folder) ? g_strdup(folder) : link_to(known, folder);
}

char *alias_file(aliases *known, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    if (!is_plain(name))
        return link_to(known, path);
    g_autofree char *alias =
        g_str_equal(folder, known->work) ? g_strdup("") : alias_folder(known, folder);
    return g_build_filename(alias, name, NULL);
}

char *without_aliases(const aliases *known, const char *text) {
    GString *result = g_string_new(text);
    for (guint i = 0; i < known->paths->len; i++) {
        g_autofree char *link = link_name(i, known->paths->pdata[i]);
        g_autofree char *found_here = g_strconcat("./", link, NULL);
        g_string_replace(result, found_here, link, 0);
        g_string_replace(result, link, known->paths->pdata[i], 0);
    }
    return g_string_free(result, false);
}
