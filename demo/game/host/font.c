#include "host/font.h"

#ifdef HAVE_FONTCONFIG

#include <fontconfig/fontconfig.h>

/* The game's layout was made for DejaVu Sans. */
#define WANTED "DejaVu Sans,sans-serif:bold:lang=en:scalable=true"

bool font_find(char path[LONGEST_PATH], struct problem *problem) {
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcPattern *wanted = FcNameParse((const FcChar8 *)WANTED);
    FcPattern *font = NULL;
    if (config && wanted && FcConfigSubstitute(config, wanted, FcMatchPattern)) {
        FcResult result;
        FcDefaultSubstitute(wanted);
        font = FcFontMatch(config, wanted, &result);
    }
    FcChar8 *file;
    bool found = font && FcPatternGetString(font, FC_FILE, 0, &file) == FcResultMatch &&
                 SDL_strlcpy(path, (const char *)file, LONGEST_PATH) < LONGEST_PATH;
    if (font)
        FcPatternDestroy(font);
    if (wanted)
        FcPatternDestroy(wanted);
    if (config)
        FcConfigDestroy(config);
    FcFini();
    return found ||
           fail(problem, "found no font: install one, such as the package fonts-dejavu-core, or "
                         "name a TrueType file with --font");
}

#else

bool font_find(char path[LONGEST_PATH], struct problem *problem) {
    (void)path;
    return fail(problem, "this build has no fontconfig to find a font: name a TrueType file with "
                         "--font");
}

#endif
