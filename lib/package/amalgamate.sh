# shellcheck shell=sh
# amalgamate.sh ROOT VERSION OUT FILE...: joins libhpsm into OUT/hpsm.h and OUT/hpsm.c.
# Each FILE is a public header or a source, as a path from ROOT; other files are passed over.
set -eu

root=$1 version=$2 out=$3
shift 3
mkdir -p "$out"

awk -v root="$root" -v version="$version" -v out="$out" '
function read_line(path,    status) {
    status = (getline line <(root "/" path))
    if (status < 0) {
        print "amalgamate.sh: cannot read " path | "cat >&2"
        exit 1
    }
    return status
}

function begin_file(to) {
    print "/* hpsm " version ", joined into one file by `make amalgamation`.\n *" >to
    while (read_line("LICENSE"))
        print (line == "" ? " *" : " * " line) >to
    close(root "/LICENSE")
    print " */" >to
}

# Copies a file the first time that it is named, with the project files that it includes.
function copy(path,    to, folder, part) {
    while (sub(/[^\/]+\/\.\.\//, "", path)) {}
    if (copied[path]++)
        return
    to = path ~ /^lib\/include\// ? header : source
    folder = path
    sub(/[^\/]+$/, "", folder)
    print "\n/* " path " */" >to
    while (read_line(path)) {
        split(line, part, /[<>"]/)
        if (line ~ /^#include <hpsm\//)
            copy("lib/include/" part[2])
        else if (line ~ /^#include "/)
            copy(folder part[2])
        else
            print line >to
    }
    close(root "/" path)
}

BEGIN {
    header = out "/hpsm.h"
    source = out "/hpsm.c"
    begin_file(header)
    begin_file(source)
    print "#include \"hpsm.h\"" >source
    for (i = 1; i < ARGC; i++)
        if (ARGV[i] ~ /^lib\/include\/|\.c$/)
            copy(ARGV[i])
}' "$@"
