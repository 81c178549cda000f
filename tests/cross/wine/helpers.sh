# shellcheck shell=sh
# For tests of programs built for Windows, which run in $scratch. `./dev cross mingw` runs them.
. "$HPSM_SOURCE/tests/support/tap.sh"
cd "$scratch" || exit 1

# Wine reads its arguments in the locale's encoding.
export LC_ALL=C.UTF-8

# disk_calls PROGRAM ARGUMENT...: in order, how it flushed files and renamed them. MoveFileEx's
# flags 9 are "replace" and "write through".
disk_calls() {
    WINEDEBUG=-all,+file,+msvcrt wine "$@" </dev/null 2>&1 |
        sed -n 's/.*:_commit :ok.*/flush/p; s/.*:MoveFileWithProgressW .*,0*9)$/rename through/p' |
        paste -s -d,
}
