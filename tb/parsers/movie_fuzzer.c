/* An FM2 movie. */
#include "parsers/command.h"

#include "files/movie.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    GError *error = NULL;
    bool is_pal;
    g_autoptr(GArray) frames = movie_load(input_file("movie.fm2", data, size), &is_pal, &error);
    accepted(frames, &error);
    return 0;
}
