# shellcheck shell=sh
# What the libraries export, hold and need.
. "$HPSM_SOURCE/tests/support/tap.sh"
. "$HPSM_SOURCE/tests/support/program.sh"

cd "$scratch" || exit 1
export LC_ALL=C

# declared HEADER...: the functions marked HPSM_API.
declared() {
    cat "$@" | tr '\n' ' ' | grep -o 'HPSM_API [^(;#]*(' | grep -o 'hpsm_[a-z0-9_]*($' |
        tr -d '(' | sort
}

# defined NM-ARGUMENT...
defined() {
    nm -g --defined-only "$@" | awk 'NF == 3 && $3 !~ /^_/ { print $3 }' | sort
}

check_library() {
    library=$1
    shift
    is_built "$library" || return
    if [ -f "$libraries/lib$library.so" ]; then
        declared "$@" >declared.txt
        defined -D "$libraries/lib$library.so" >exported.txt
        check "lib$library exports what its headers declare, and no more" \
            diff declared.txt exported.txt
    fi
    if [ -f "$libraries/lib$library.a" ]; then
        same "static lib$library takes no name from a program" '' \
            "$(defined "$libraries/lib$library.a" | grep -v '^hpsm_')"
    fi
}

# Tables of pointers are in .data.rel.ro, which is read-only once loaded.
writable_objects() {
    objdump -t "$libraries/libhpsm.a" | grep -E ' O? *(\.t?data|\.t?bss|\*COM\*)' |
        grep -v -e ' d  ' -e '\.data\.rel\.ro' || true
}

links_no_heap() {
    # shellcheck disable=SC2086
    compile c11 "$HPSM_SOURCE/tests/interface/no_heap.c" $LDFLAGS "$libraries/libhpsm.a" \
        -o no_heap && ./no_heap && nm -u no_heap >needed.txt &&
        ! grep -E 'alloc|free|printf|puts|fwrite|abort' needed.txt
}

check_archive() {
    same 'libhpsm has no global that can be written' '' "$(writable_objects)"
    check "a chart and a machine in the caller's buffers link no heap and no I/O" links_no_heap
}

check_all() {
    headers=$HPSM_SOURCE/lib/include/hpsm
    set --
    for header in "$headers"/*.h; do
        case ${header##*/} in
        scxml.h | sdl.h) ;;
        *) set -- "$@" "$header" ;;
        esac
    done
    check_library hpsm "$@"
    check_library hpsm-scxml "$headers/scxml.h"
    check_library hpsm-sdl "$headers/sdl.h"
    if [ -f "$libraries/libhpsm.so" ]; then
        same 'libhpsm needs only the C library' '' \
            "$(objdump -p "$libraries/libhpsm.so" | grep NEEDED | grep -v -e ' libc\.' -e ' ld-')"
    fi
    if [ -f "$libraries/libhpsm.a" ]; then
        check_archive
    else
        skip 'libhpsm has no globals, and needs no heap' 'no static library'
    fi
}

case "$(uname) $CFLAGS" in
*-fsanitize* | *--coverage* | *-flto*) skip 'symbols' 'these CFLAGS change them' ;;
Linux*) check_all ;;
*) skip 'symbols' 'this test reads ELF with GNU tools' ;;
esac
finish
