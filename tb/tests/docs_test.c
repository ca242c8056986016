/* The README and library.md, run from their own text. */
#include "support/support.h"

#include <png.h>

/* A page's fenced blocks of one language, joined. */
static char *blocks(const char *page, const char *language) {
    g_autofree char *text = NULL;
    CHECK(g_file_get_contents(project(page), &text, NULL, NULL));
    g_autofree char *fence = g_strdup_printf("```%s\n", language);
    g_auto(GStrv) parts = g_strsplit(text ? text : "", fence, -1);
    GString *joined = g_string_new(NULL);
    for (guint i = 1; i < g_strv_length(parts); i++)
        g_string_append_len(joined, parts[i], strstr(parts[i], "```") - parts[i]);
    return g_string_free(joined, false);
}

/* As a reader would type it: in a home of their own, and not under the make that runs the tests. */
static const outcome *type_in(const char *folder, const char *home, const char *commands) {
    g_autofree char *at_home = g_strconcat("HOME=", home, NULL);
    return RUN("env", "-C", folder, "-u", "MAKEFLAGS", "-u", "MAKELEVEL", "-u", "DESTDIR", at_home,
               "sh", "-ec", commands);
}

TEST(Docs, TheReadmesCommandsWorkAsWritten) {
    /* The same folder each time, so that its core stays in the cache. */
    g_autofree char *folder = built_path("readme");
    RUN("rm", "-rf", folder);
    CHECK(make_folder(folder, NULL));
    RUN("ln", "-s", project("build"), project("rtl"), folder);
    g_autofree char *text = blocks("README.md", "sh");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    CHECK(g_strv_length(lines) > 10);
    for (char **line = lines; *line; line++) {
        test_context("%s", *line);
        /* One of these is running now, and CI runs the other next. */
        bool is_dry = g_regex_match_simple("^make (test|demo)\\b", *line, 0, 0);
        g_autofree char *command = g_strconcat(is_dry ? "MAKEFLAGS=n " : "", *line, NULL);
        const outcome *o = type_in(g_str_has_prefix(*line, "make") ? project(".") : folder,
                                   scratch("reader's home"), command);
        test_check(o->code == (strstr(*line, "exits 1") ? 1 : 0), __FILE__, __LINE__, o->err);
    }
    CHECK_HAS(RUN(scratch("reader's home/.local/bin/goldpin"), "--version")->out, "goldpin ");
    RUN("rm", "-rf", folder);
}

static void check_same_picture(const char *ppm_path, const char *png_path) {
    static const char header[] = "P6 256 240 255\n";
    static uint8_t want[sizeof header - 1 + sizeof(uint8_t[240][256][3])];
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!CHECK(png_image_begin_read_from_file(&png, png_path) &&
               png.width * png.height == 256 * 240))
        return;
    png.format = PNG_FORMAT_RGB;
    memcpy(want, header, sizeof header - 1);
    CHECK(png_image_finish_read(&png, NULL, want + sizeof header - 1, 0, NULL));
    CHECK(same_content(ppm_path, save_bytes("embed.ppm", want, sizeof want)));
}

TEST(Docs, TheLibrarysExampleDrawsWhatRunDoes) {
    g_autofree char *source = blocks("docs/library.md", "c");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(source), "\n", -1);
    CHECK(g_strv_length(lines) <= 20);
    save_text("embed.c", source);

    /* The page's commands are for a prefix with no space in it. */
    g_autofree char *home = g_dir_make_tmp("goldpin-home-XXXXXX", NULL);
    CHECK_EQ(type_in(project("."), home, "make install PREFIX=\"$HOME/.local\"")->code, 0);
    g_autofree char *setup = blocks("docs/install.md", "sh");
    g_autofree char *commands = blocks("docs/library.md", "sh");
    g_autoptr(GString) script = g_string_new(NULL);
    g_auto(GStrv) setup_lines = g_strsplit(setup, "\n", -1);
    for (char **line = setup_lines; *line; line++) {
        if (g_str_has_prefix(*line, "export "))
            g_string_append_printf(script, "%s\n", *line);
    }
    g_string_append(script, commands);
    const outcome *o = type_in(scratch(""), home, script->str);
    test_check(o->code == 0 && !*o->err, __FILE__, __LINE__, o->err);
    RUN("rm", "-rf", home);

    GOLDPIN("run", DEMO_ROM, "--frames", "60", "--png", "embed.png");
    check_same_picture(scratch("last.ppm"), scratch("embed.png"));
}

TEST(Docs, TheLibrarysMapNamesWhatTheHeadersHave) {
    g_autofree char *page = NULL;
    CHECK(g_file_get_contents(project("docs/library.md"), &page, NULL, NULL));
    g_autoptr(GRegex) name = g_regex_new("`((gp|GP)_\\w+)`", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(name, page, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *word = g_match_info_fetch(match, 1);
        test_context("%s", word);
        CHECK_EQ(RUN("grep", "-rqw", word, project("cmodel/include"))->code, 0);
    }
}
