if WITH_SCXML
COMMAND_SOURCES += \
	lib/cli/draw/content.c \
	lib/cli/draw/content.h \
	lib/cli/draw/draw.c \
	lib/cli/draw/draw.h \
	lib/cli/draw/line.c \
	lib/cli/draw/line.h
endif
