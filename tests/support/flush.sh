# shellcheck shell=sh
# Watches a program save a file, with strace. Source tap.sh first. The files go into $folder.

# shellcheck disable=SC2154
folder=$(cd "$scratch" && pwd -P)/saves
mkdir "$folder"

# traced ARGUMENT...: runs strace. LeakSanitizer cannot work under it.
traced() {
    ASAN_OPTIONS=detect_leaks=0 strace -f -y -o "$scratch/calls" "$@" </dev/null >"$scratch/said" 2>&1
}

# need_strace NAME: skips the whole test where strace cannot watch a call and make it fail.
need_strace() {
    traced -e trace=fsync -e inject=fsync:error=EIO true && return
    skip "$1" "strace is not installed, or may not trace here"
    finish
    exit
}

# disk_calls COMMAND...: in order, its renames and flushes that worked, then its exit status.
disk_calls() {
    traced -e trace=fsync,/^rename "$@"
    status=$?
    awk -v folder="<$folder" '!/ = 0$/ { next }
        /rename/ && !/\.libs/ { printf "rename, " }
        /fsync/ && index($0, folder "/") { printf "flush file, " }
        /fsync/ && index($0, folder ">") { printf "flush folder, " }' "$scratch/calls"
    echo "exit $status"
}

# with_failing CALL ERROR COMMAND...: its exit status when that call fails on the folder itself.
with_failing() {
    call=$1 error=$2
    shift 2
    traced -P "$folder" -e "trace=$call" -e "inject=$call:error=$error" "$@"
    status=$?
    if grep -q INJECTED "$scratch/calls"; then echo "exit $status"; else echo "no such call"; fi
}

# check_saving WHO COMMAND...: the command saves one file in $folder, and exits 1 if it cannot.
check_saving() {
    who=$1
    shift
    for file in "a new file" "a file that it replaces"; do
        same "$who flushes the folder after renaming $file" \
            "flush file, rename, flush folder, exit 0" "$(disk_calls "$@")"
    done
    same "$who saves on a file system that cannot flush a folder" "exit 0" \
        "$(with_failing fsync EINVAL "$@")"
    same "$who saves in a folder that may not be read" "exit 0" "$(with_failing /^open EACCES "$@")"
    same "$who fails if the disk does" "exit 1" "$(with_failing fsync EIO "$@")"
    check "and gives the cause" grep -q 'Input/output error\|I/O error' "$scratch/said"
}
