#!/bin/sh
# hpsm run --save gets its snapshot onto the disk.
# shellcheck source=tests/cli/helpers.sh
. "$HPSM_SOURCE/tests/cli/helpers.sh"
# shellcheck source=tests/support/flush.sh
. "$HPSM_SOURCE/tests/support/flush.sh"
need_strace "--save flushes its folder"

echo '<state id="a"/>' | chart plain
check_saving --save "$hpsm" run --save "$folder/snapshot" plain.scxml

whole="flush file, rename, flush folder, exit 0"
ln -s saves/snapshot link
same "through a link, it flushes the folder of the file itself" "$whole" \
    "$(disk_calls "$hpsm" run --save link plain.scxml)"
same "for a bare name, it flushes the current folder" "$whole" \
    "$(cd saves && disk_calls "$hpsm" run --save bare ../plain.scxml)"

finish
