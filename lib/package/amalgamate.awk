# Writes hpsm.h, hpsm.c and hpsm.hpp in the folder $DRAFTS. amalgamate.sh runs it in the top folder.
# The parameters after a wide space are a function's local variables.

function fail(message) {
    print "amalgamate.sh: " message | "cat >&2"
    close("cat >&2")
    exit 1
}

# Reads the next line of a file into `line`. Returns 0 at the end, and closes the file.
function read_line(path,    status) {
    status = (getline line <path)
    if (status < 0)
        fail("cannot read " path)
    if (status == 0)
        close(path)
    sub(/\r$/, "", line)
    return status
}

# The same for a makefile, in which a backslash joins a line to the next.
function read_joined_line(path,    joined) {
    while (read_line(path)) {
        if (!sub(/\\$/, " ", line)) {
            line = joined line
            return 1
        }
        joined = joined line
    }
    return 0
}

# Adds the words of each variable in a makefile, and in those of lib/ that it includes, to
# words_of[NAME]. What stands under an `if` is an optional part, with dependencies, and stays out.
function read_makefile(path,    depth, name) {
    while (read_joined_line(path)) {
        if (line ~ /^if /)
            depth++
        else if (line ~ /^endif/)
            depth--
        else if (!depth && line ~ /^include lib\//)
            read_makefile(substr(line, length("include ") + 1))
        else if (!depth && line ~ /^[A-Za-z0-9_]+ *\+?=/) {
            name = line
            sub(/ *\+?=.*/, "", name)
            words_of[name] = words_of[name] " " substr(line, index(line, "=") + 1)
        }
    }
}

function read_version(    word, number) {
    while (read_line("lib/include/hpsm/base.h"))
        if (split(line, word) >= 3 && word[1] == "#define")
            number[word[2]] = word[3]
    return number["HPSM_VERSION_MAJOR"] "." number["HPSM_VERSION_MINOR"] "." \
        number["HPSM_VERSION_PATCH"]
}

function begin_file(to) {
    print "/* hpsm " version ", joined into one file by lib/package/amalgamate.sh.\n *" >to
    while (read_line("LICENSE"))
        print (line == "" ? " *" : " * " line) >to
    print " */" >to
    if (to != header)
        print "#include \"hpsm.h\"" >to
}

function destination(path) {
    if (path ~ /\.hpp$/)
        return cpp_header
    return path ~ /^lib\/include\// ? header : source
}

# Copies a file the first time that it is named, with the project files that it includes.
function copy(path,    to, folder, part) {
    while (sub(/[^\/]+\/\.\.\//, "", path)) {}
    if (copied[path]++)
        return
    to = destination(path)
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
}

# Copies each file that a variable of the makefile lists and whose path matches a pattern.
function copy_listed(name, pattern,    word, count, i) {
    count = split(words_of[name], word)
    for (i = 1; i <= count; i++) {
        if (word[i] ~ /^\$\(.*\)$/)
            copy_listed(substr(word[i], 3, length(word[i]) - 3), pattern)
        else if (word[i] ~ pattern)
            copy(word[i])
    }
}

BEGIN {
    header = ENVIRON["DRAFTS"] "/hpsm.h"
    source = ENVIRON["DRAFTS"] "/hpsm.c"
    cpp_header = ENVIRON["DRAFTS"] "/hpsm.hpp"
    version = read_version()
    read_makefile("Makefile.am")

    begin_file(header)
    begin_file(source)
    begin_file(cpp_header)
    copy_listed("pkginclude_HEADERS", "[.]h$")
    copy_listed("pkginclude_HEADERS", "[.]hpp$")
    copy_listed("libhpsm_la_SOURCES", "[.]c$")
}
