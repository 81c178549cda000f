/* Does one thing to a file as the game would, for flush.sh to watch. */
#include "store/folder.h"

#include <string.h>

int main(int argc, char **argv) {
    static const struct file file = {.bytes = "text", .size = 4};
    struct problem problem = {""};
    if (argc != 4)
        return 2;
    if (strcmp(argv[1], "set-aside") == 0) {
        folder_set_aside(argv[2], argv[3], &problem);
        return 0;
    }
    if (folder_write(argv[2], argv[3], &file, &problem))
        return 0;
    report(&problem);
    return 1;
}
