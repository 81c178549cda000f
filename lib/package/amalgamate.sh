#!/bin/sh
# Joins libhpsm into two files. It needs only a POSIX shell and its utilities.
set -eu

usage() {
    cat <<'END'
usage: sh amalgamate.sh [FOLDER]

Writes all of libhpsm to FOLDER/hpsm.h and FOLDER/hpsm.c, and its C++ interface to FOLDER/hpsm.hpp.
The default FOLDER is amalgamation.
END
}

case $#:${1-} in
1:-h | 1:--help) usage && exit ;;
0: | 1:[!-]*) ;;
*) usage >&2 && exit 2 ;;
esac

unset CDPATH
root=$(cd "$(dirname "$0")/../.." && pwd)
folder=${1-amalgamation}
files='hpsm.h hpsm.c hpsm.hpp'

for file in $files; do
    if [ -s "$folder/$file" ] && ! grep -q '/\* hpsm .*, joined into one file' "$folder/$file"; then
        echo "amalgamate.sh: will not replace $folder/$file, which it did not write" >&2
        exit 1
    fi
done

# The files are written aside, so that a failure leaves the old ones as they were.
mkdir -p "$folder"
drafts=$(cd "$folder" && pwd)/.hpsm-$$
mkdir "$drafts"
trap 'rm -rf "$drafts"' EXIT
trap 'exit 1' HUP INT TERM
(cd "$root" && DRAFTS=$drafts LC_ALL=C awk -f lib/package/amalgamate.awk)
mv -f "$drafts"/* "$folder"
