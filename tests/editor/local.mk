TESTS += tests/editor/editor.sh
if WITH_EDITOR
check_PROGRAMS += tests/editor/hold_file
endif

EXTRA_DIST += tests/editor/editor.sh tests/editor/user.sh
