TESTS += tests/editor/editor.sh
if WITH_EDITOR
check_PROGRAMS += tests/editor/hold_file

TESTS += tests/editor/flush.sh
check_PROGRAMS += tests/editor/save_text
tests_editor_save_text_SOURCES = demo/examples/editor/text_file.cpp tests/editor/save_text.cpp
tests_editor_save_text_CPPFLAGS = $(demo_examples_editor_editor_CPPFLAGS)
tests_editor_save_text_CXXFLAGS = $(demo_examples_editor_editor_CXXFLAGS)
tests_editor_save_text_LDADD = $(demo_examples_editor_editor_LDADD)
endif

EXTRA_DIST += tests/editor/editor.sh tests/editor/flush.sh tests/editor/user.sh
