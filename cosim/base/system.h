/* Files and other programs. Nothing here goes through a shell. */
#ifndef BASE_SYSTEM_H
#define BASE_SYSTEM_H

#include "base/error.h"

/* A file that ships with the program, by its path from the project's top. */
char *bundled_path(const char *relative);
/* One that the build makes, by its path from the build folder. */
char *built_path(const char *relative);

GBytes *read_file(const char *path, GError **error);

/* A regular file is replaced in one step, so a reader never sees half of it. */
bool write_file(const char *path, const void *bytes, size_t size, GError **error);

/* A file with no name, so that a run that is killed leaves nothing; or -1. */
int scratch_open(GError **error);
/* write_file() of all that it holds. */
bool scratch_save(int scratch, const char *path, GError **error);

bool make_folder(const char *path, GError **error);
/* Or a file. It follows no link. */
void remove_folder(const char *path);

/* Returns FOLDER/STEM, or STEM-2 and so on, such that no file has that name with any of the
 * suffixes, which spaces separate. Other runs keep off it until the first of those is written. */
char *claim_name(const char *folder, const char *stem, const char *suffixes, GError **error);

/* A command line that owns its words. */
GPtrArray *command_new(const char *program);
void command_add(GPtrArray *command, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Runs it in `folder`, if not NULL. If it fails, the error has `code` and all that it printed.
 * `output`, if not NULL, gets its standard output. */
bool command_run(GPtrArray *command, const char *folder, char **output, exit_code code,
                 GError **error);

/* Appends a word as a shell would need it typed: on one line, and in valid UTF-8. */
void append_shell_word(GString *line, const char *word);

/* To sort a GPtrArray of strings. */
gint compare_texts(gconstpointer a, gconstpointer b);

/* A user's text as valid UTF-8, with control characters other than newlines replaced. */
char *printable(const char *text);

#endif
