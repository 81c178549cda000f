if WITH_SCXML
COMMAND_SOURCES += \
	lib/cli/gen/code.c \
	lib/cli/gen/code.h \
	lib/cli/gen/files.c \
	lib/cli/gen/functions.c \
	lib/cli/gen/gen.c \
	lib/cli/gen/gen.h \
	lib/cli/gen/helpers.c \
	lib/cli/gen/naming.c \
	lib/cli/gen/output.c \
	lib/cli/gen/spell.c \
	lib/cli/gen/tables.c \
	lib/cli/gen/taken.c \
	lib/cli/gen/types.c
endif
