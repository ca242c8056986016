/* usage: conform-same_pictures GOT.png WANT.png ROWS
 * GOT must be the first rows of WANT, in the five bits of each channel that a framebuffer holds. */
#include <glib.h>
#include <png.h>
#include <stdint.h>
#include <stdio.h>

static uint8_t *read_picture(const char *path, png_image *png) {
    *png = (png_image){.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_file(png, path)) {
        png->format = PNG_FORMAT_RGB;
        g_autofree uint8_t *rgb = g_malloc((size_t)3 * png->width * png->height);
        if (png_image_finish_read(png, NULL, rgb, 0, NULL))
            return g_steal_pointer(&rgb);
    }
    printf("%s: %s\n", path, png->message);
    return NULL;
}

int main(int argc, char **argv) {
    png_image got;
    png_image want;
    g_autofree uint8_t *ours = argc == 4 ? read_picture(argv[1], &got) : NULL;
    g_autofree uint8_t *theirs = ours ? read_picture(argv[2], &want) : NULL;
    if (!theirs)
        return 2;
    uint32_t rows = MIN((uint32_t)g_ascii_strtoull(argv[3], NULL, 10), want.height);
    if (got.width != want.width || got.height != rows) {
        printf("%u by %u, not %u by %u\n", got.width, got.height, want.width, rows);
        return 1;
    }
    size_t wrong = 0;
    for (size_t i = 0; i < (size_t)3 * got.width * got.height; i += 3)
        wrong += ((ours[i] ^ theirs[i]) | (ours[i + 1] ^ theirs[i + 1]) |
                  (ours[i + 2] ^ theirs[i + 2])) > 7;
    printf("%zu of %u by %u pixels differ\n", wrong, got.width, got.height);
    return wrong != 0;
}
