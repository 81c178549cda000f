if WITH_SCXML
COMMAND_SOURCES += lib/cli/draw/draw.c lib/cli/draw/draw.h
endif
