# shellcheck shell=sh
# The editor example gets a document onto the disk.
. "$HPSM_SOURCE/tests/support/tap.sh"
. "$HPSM_SOURCE/tests/support/flush.sh"
need_strace "the editor flushes its folder"

check_saving "the editor" "$HPSM_BUILD/tests/editor/save_text" "$folder/notes.txt"

finish
