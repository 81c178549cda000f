#!/bin/sh
# embed.sh NAME FILE...: writes C for a string of that name, which holds the files one after another.
set -eu

name=$1
shift
bytes=$(od -An -v -tu1 "$@")
echo "const unsigned char ${name}[] = {"
echo "$bytes" | sed 's/[0-9][0-9]*/&,/g'
echo '0};'
