if WITH_SCXML
bin_PROGRAMS += lib/cli/hpsm
dist_man_MANS += lib/cli/hpsm.1

# Apart from the commands, so that the script's fuzz target can link it.
noinst_LTLIBRARIES += lib/cli/libsession.la
lib_cli_libsession_la_SOURCES = \
	lib/cli/cli.h \
	lib/cli/listed.c \
	lib/cli/script.c \
	lib/cli/script.h \
	lib/cli/session.c \
	lib/cli/session.h \
	lib/cli/show.c \
	lib/cli/support.c
SESSION_LIBS = lib/cli/libsession.la $(LOADER_LIBS)

# The fragments below add to the command's sources, flags and libraries.
COMMAND_CPPFLAGS = $(AM_CPPFLAGS)
COMMAND_LIBS = $(UTF8_MANIFEST)
lib_cli_hpsm_CPPFLAGS = $(COMMAND_CPPFLAGS)
lib_cli_hpsm_LDADD = $(COMMAND_LIBS) $(SESSION_LIBS)
lib_cli_hpsm_SOURCES = $(COMMAND_SOURCES) lib/cli/clock.c
COMMAND_SOURCES = \
	lib/cli/check.c \
	lib/cli/disk.c \
	lib/cli/disk.h \
	lib/cli/load.c \
	lib/cli/load.h \
	lib/cli/main.c \
	lib/cli/overwrite.c \
	lib/cli/progress.c \
	lib/cli/progress.h \
	lib/cli/replace.c \
	lib/cli/replace.h \
	lib/cli/run.c \
	lib/cli/save.c \
	lib/cli/terminal.c \
	lib/cli/terminal.h
endif

include lib/cli/draw/local.mk
include lib/cli/gen/local.mk
include lib/cli/view/trace/local.mk
include lib/cli/view/local.mk
