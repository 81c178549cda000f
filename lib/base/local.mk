BASE_SOURCES = \
	lib/base/assertion.h \
	lib/base/common.h \
	lib/base/crc.h \
	lib/base/move_names.h \
	lib/base/sized.h \
	lib/base/text.c \
	lib/base/text.h \
	lib/base/utf8.h

libhpsm_la_SOURCES += $(BASE_SOURCES)
