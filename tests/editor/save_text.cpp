/* Saves a document as the editor would, for flush.sh to watch. */
#include "../../demo/examples/editor/text_file.hpp"

#include <cstdio>

int main(int argc, char **argv) {
    if (argc != 2)
        return 2;
    try {
        write_text(real_path(argv[1]), "text");
    } catch (const std::exception &failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        return 1;
    }
}
