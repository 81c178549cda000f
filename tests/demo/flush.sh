# shellcheck shell=sh
# The game gets its files onto the disk.
. "$HPSM_SOURCE/tests/support/tap.sh"
. "$HPSM_SOURCE/tests/support/flush.sh"
need_strace "the game flushes its folder"

use_folder=$HPSM_BUILD/tests/demo/use_folder
check_saving "the game" "$use_folder" write "$folder" scores.txt
same "it flushes the folder after setting a file aside" "rename, flush folder, exit 0" \
    "$(disk_calls "$use_folder" set-aside "$folder" scores.txt)"

finish
