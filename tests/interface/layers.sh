# shellcheck shell=sh
# shellcheck disable=SC2016
# Calls go one way. In the core that is reload, snapshot, step, machine, chart, base. Each other
# part uses only itself, the public interface and lib/base. The command also uses the loader's insides.
. "$HPSM_SOURCE/tests/support/tap.sh"

export LC_ALL=C

# The rule, for the two awk programs below. A part is a folder of lib or lib/core, or the demo.
rule='
BEGIN { rank["core/chart"] = 1; rank["core/machine"] = 2; rank["core/step"] = 3
        rank["core/snapshot"] = 4; rank["core/reload"] = 5 }

function part_of(path,    folders) {
    split(path, folders, "/")
    if (folders[1] != "lib")
        return folders[1]
    return folders[2] == "core" ? "core/" folders[3] : folders[2]
}

function may_use(user, used) {
    if (user == "include")
        return used == "include"
    if (used == user || used == "base" || (user == "cli" && used == "scxml"))
        return 1
    return (user in rank) && (used in rank) && rank[used] < rank[user]
}

function is_outside(part) {
    return part != "base" && part !~ /^core\//
}'

sources() {
    find lib demo -name '*.[ch]' | sort
}

strays_in_the_core() {
    sources | awk "$rule"'/^lib\/core\// && !(part_of($0) in rank)'
}

# Of the public headers, lib/base may take only the two that hold plain types.
wrong_includes() {
    sources | awk "$rule"'
        function resolve(folder, name,    path) {
            path = folder "/" name
            while (sub(/\/\.\//, "/", path) || sub(/[^\/.]+\/\.\.\//, "", path)) {}
            return path in known ? path : ""
        }

        function judge(file, name,    folder, path, user) {
            folder = file
            sub(/\/[^\/]*$/, "", folder)
            path = resolve(folder, name)
            if (!path) path = resolve("lib/include", name)
            if (!path) path = resolve("demo/game", name)
            user = part_of(file)
            if (!path || may_use(user, part_of(path)))
                return
            if (part_of(path) != "include" || (user == "base" && path !~ /\/(base|result)\.h$/))
                print file " includes " path
        }

        { known[$0]; files[NR] = $0 }
        END {
            for (i = 1; i <= NR; i++) {
                while ((getline line <files[i]) > 0)
                    if (line ~ /^[ \t]*#[ \t]*include/ && split(line, words, /[<>"]/) > 1)
                        judge(files[i], words[2])
                close(files[i])
            }
        }'
}

# A libtool object is a text file that names the real ones.
real_object() {
    case $1 in
    *.lo) echo "${1%/*}/$(sed -n "s/.*pic_object='\(.*\.o\)'/\1/p" "$1" | head -n 1)" ;;
    *) echo "$1" ;;
    esac
}

# Writes lines of "OBJECT: SYMBOL TYPE ...". make names the objects, as a build folder may also hold
# those of sources that are gone.
list_symbols() {
    for object in $HPSM_OBJECTS; do
        real_object "$object"
    done | xargs nm -A -g -P >"$scratch/symbols" && grep -q hpsm_machine_send "$scratch/symbols"
}

wrong_symbols() {
    awk "$rule"'
        { part = part_of($1) }
        NR == FNR { if ($3 != "U") { home[$2] = part; defines[part, $2] } next }
        $3 != "U" || !($2 in home) || (part, $2) in defines || may_use(part, home[$2]) { next }
        !is_outside(part) || $2 !~ /^_?hpsm_[a-z]/ { print $1 " needs " $2 " of " home[$2] }
    ' "$scratch/symbols" "$scratch/symbols"
}

cd "$HPSM_SOURCE" || exit 1
same 'each file of the core is in one of its five layers' '' "$(strays_in_the_core 2>&1)"
same 'no file includes a header of a higher layer or another part' '' "$(wrong_includes 2>&1)"

cd "$HPSM_BUILD" || exit 1
check 'the symbols of every object can be read' list_symbols
same 'no object needs a symbol of a higher layer, or a private one of another part' '' \
    "$(wrong_symbols 2>&1)"
finish
