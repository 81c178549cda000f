# The scripts are joined in this order.
PAGE_JS = \
	lib/cli/view/page/types.js \
	lib/cli/view/page/dom.js \
	lib/cli/view/page/words.js \
	lib/cli/view/page/source.js \
	lib/cli/view/page/list.js \
	lib/cli/view/page/camera.js \
	lib/cli/view/page/diagram.js \
	lib/cli/view/page/moment.js \
	lib/cli/view/page/machines.js \
	lib/cli/view/page/timeline.js \
	lib/cli/view/page/controls.js \
	lib/cli/view/page/problems.js \
	lib/cli/view/page/status.js \
	lib/cli/view/page/keys.js \
	lib/cli/view/page/viewer.js \
	lib/cli/view/page/main.js
PAGE_CSS = \
	lib/cli/view/page/theme.css \
	lib/cli/view/page/page.css \
	lib/cli/view/page/diagram.css
PAGE_HTML = lib/cli/view/page/body.html
EXTRA_DIST += $(PAGE_JS) $(PAGE_CSS) $(PAGE_HTML) lib/cli/view/embed.sh

if WITH_SCXML
if WITH_VIEW
COMMAND_SOURCES += \
	lib/cli/view/chart_file.c \
	lib/cli/view/chart_file.h \
	lib/cli/view/drawings.c \
	lib/cli/view/drawings.h \
	lib/cli/view/findings.c \
	lib/cli/view/findings.h \
	lib/cli/view/job.c \
	lib/cli/view/job.h \
	lib/cli/view/page.c \
	lib/cli/view/page.h \
	lib/cli/view/routes.c \
	lib/cli/view/routes.h \
	lib/cli/view/saved.c \
	lib/cli/view/saved.h \
	lib/cli/view/server.c \
	lib/cli/view/server.h \
	lib/cli/view/simulator.c \
	lib/cli/view/simulator.h \
	lib/cli/view/stream.c \
	lib/cli/view/stream.h \
	lib/cli/view/view.c \
	lib/cli/view/viewer.c \
	lib/cli/view/viewer.h
COMMAND_CPPFLAGS += -DHAVE_VIEW $(VIEW_CFLAGS)
COMMAND_LIBS += lib/cli/view/libpage.la $(VIEW_LIBS)

# The command carries its page, so it finds that wherever it is installed.
noinst_LTLIBRARIES += lib/cli/view/libpage.la
nodist_lib_cli_view_libpage_la_SOURCES = lib/cli/view/embedded.c
CLEANFILES += lib/cli/view/embedded.c

lib/cli/view/embedded.c: $(PAGE_JS) $(PAGE_CSS) $(PAGE_HTML) lib/cli/view/embed.sh
	$(AM_V_GEN)$(MKDIR_P) lib/cli/view && (cd $(srcdir) && \
		$(SHELL) lib/cli/view/embed.sh page_body $(PAGE_HTML) && \
		$(SHELL) lib/cli/view/embed.sh page_style $(PAGE_CSS) && \
		$(SHELL) lib/cli/view/embed.sh page_script $(PAGE_JS)) >$@.part && mv $@.part $@
endif
endif
