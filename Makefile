# Needs a C11 compiler and GNU make 3.82.  Only install writes outside $(BUILD).
#
#   make            the programs, in build/bin; V=1 shows the commands, WERROR=1 stops at a warning
#   make demo       runs examples/, and lists the pictures; "make pictures" renews the README's
#   make test       TESTS=tests/cmd/polyfit narrows it
#   make install    and uninstall, under PREFIX and DESTDIR
#   make static     programs that need no library, in build/static/bin
#   make dist       the source, as a tarball
#   make lint       and format; ONLY='cmd/polyfit/%' narrows them
#
# tests/*/rules.mk have the rest: sanitizers, coverage, other compilers, fuzzing and benchmarks.

VERSION = 1.2.0
BUILD = build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g

# Contraction is off so that results are the same bytes on every processor.
REQUIRED = -std=c11 -pthread -ffp-contract=off -fno-math-errno -D_XOPEN_SOURCE=700 \
	-D_FILE_OFFSET_BITS=64 -DRIDGEPOLE_VERSION='"$(VERSION)"' -Icommon
WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-Wold-style-definition -Wwrite-strings -Wformat=2 -Wvla -Wundef -Wpointer-arith \
	-Wno-missing-field-initializers $(if $(WERROR),-Werror)
COMPILE = $(CC) $(REQUIRED) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS)

# Starts a recipe line: prints a verb and the target, or under V=1 the command itself.
doing = $(if $(V),,@$(if $(SILENT),,echo '$1 $(or $2,$@)';)) mkdir -p $(@D) &&
SILENT := $(findstring s,$(firstword x$(MAKEFLAGS)))
quoted = '$(subst ','\'',$1)'
below = $(sort $(shell find $1 -type f -name '$2'))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$1)
# A tool's sources and its tests see that tool's headers, and no other tool's.
includes = $(patsubst %,-Icmd/%,$(filter $(TOOLS),$(wordlist 2,3,$(subst /, ,$1)))) \
	$(if $(filter tests/%,$1),-Itests/unit)

TOOLS := $(patsubst cmd/%/,%,$(wildcard cmd/*/))
PROGRAMS := $(TOOLS:%=$(BUILD)/bin/%)
SOURCES := $(call below,cmd common tests,*.c)
UNIT_TESTS := $(patsubst tests/%.c,$(BUILD)/%,$(wildcard tests/unit/*/*.c))
COMMON = $(BUILD)/lib/common.a

.PHONY: all demo pictures units test install uninstall static dist lint format clean
.DELETE_ON_ERROR:
.SECONDARY:
.SUFFIXES:
MAKEFLAGS += --no-print-directory

all: $(PROGRAMS)

$(BUILD)/obj/%.o: %.c
	$(call doing,compile,$<) $(COMPILE) $(call includes,$<) -MMD -MP -c -o $@ $<

$(BUILD)/lib/%.a:
	$(call doing,archive) rm -f $@ && $(AR) rcs $@ $^

$(COMMON): $(call objects,$(filter common/%,$(SOURCES))) $(BUILD)/data/presets.o

# It prints VERSION.
$(call objects,common/cli/filter.c): Makefile

# The files in cmd/TOOL/data become that tool's embedded_files; see common/base/embed.h.
$(BUILD)/data/%.c:
	$(call doing,embed,cmd/$*/data) sh common/base/embed.sh embedded_files $(filter cmd/$*/data/%,$^) >$@

$(BUILD)/data/presets.c: $(sort $(wildcard common/schema/presets/*.tsv)) common/base/embed.sh
	$(call doing,embed,common/schema/presets) sh common/base/embed.sh preset_files $(filter %.tsv,$^) >$@

$(BUILD)/data/%.o: $(BUILD)/data/%.c
	$(call doing,compile,$<) $(COMPILE) -c -o $@ $<

define tool_rules
$(BUILD)/data/$1.c: $(wildcard cmd/$1/data cmd/$1/data/*) common/base/embed.sh
$(BUILD)/lib/$1.a: $(BUILD)/data/$1.o \
	$(call objects,$(filter-out cmd/$1/main.c,$(filter cmd/$1/%,$(SOURCES))))
$(filter $(BUILD)/unit/$1/%,$(UNIT_TESTS)): $(BUILD)/lib/$1.a
endef
$(foreach tool,$(TOOLS),$(eval $(call tool_rules,$(tool))))

$(BUILD)/bin/%: $(BUILD)/obj/cmd/%/main.o $(BUILD)/lib/%.a $(COMMON)
	$(call doing,link) $(LINK) -o $@ $^ -lm

$(BUILD)/unit/%: $(BUILD)/obj/tests/unit/%.o $(COMMON)
	$(call doing,link) $(LINK) -o $@ $(filter-out $(COMMON),$^) $(COMMON) -lm

-include $(patsubst %.c,$(BUILD)/obj/%.d,$(SOURCES))

clean:
	rm -rf $(BUILD)

# Examples and tests.  Programs for another processor run from wrappers that start EMULATOR.

TESTS = tests
DEMO = $(BUILD)/demo
RUNNABLE = $(BUILD)$(if $(EMULATOR),/emulated)
runnable = $(patsubst $(BUILD)/%,$(RUNNABLE)/%,$1)
EXAMPLES_BUILD = $(if $(filter /%,$(BUILD)),,../)

$(BUILD)/emulated/%: $(BUILD)/%
	$(call doing,wrap) printf '#!/bin/sh\nexec %s "%s" "$$@"\n' '$(EMULATOR)' \
		$(call quoted,$(abspath $<)) >$@ && chmod +x $@

# The examples do not depend on the programs, so new programs start them afresh.
$(DEMO).started: $(call runnable,$(PROGRAMS))
	@rm -rf $(DEMO) && touch $@

demo: $(DEMO).started
	@$(MAKE) -C examples BIN=$(EXAMPLES_BUILD)$(RUNNABLE)/bin OUT=$(EXAMPLES_BUILD)$(DEMO)
	@printf '\nThe pictures, with their tables beside them:\n'
	@find $(DEMO) -name '*.svg' -o -name '*.png' -o -name '*.pdf' | sort | sed 's/^/  /'

# The README shows some of them.
pictures: demo
	cp $(patsubst examples/pictures/%,$(DEMO)/%,$(wildcard examples/pictures/*)) examples/pictures

units: $(call runnable,$(UNIT_TESTS))

test: $(call runnable,$(PROGRAMS)) units
	@BUILD=$(call quoted,$(abspath $(RUNNABLE))) EMULATED='$(EMULATOR)' sh tests/run.sh $(TESTS)

-include tests/*/rules.mk

# Installing.  sh and zsh leave the tilde of PREFIX=~/.local to us.

PAGES := $(notdir $(wildcard man/*.[1-8]))
prefix = $(if $(filter ~/%,$(firstword $(PREFIX))),$(PREFIX:~/%=$(HOME)/%),$(PREFIX))
ROOT = $(call quoted,$(DESTDIR)$(prefix))
BASH_FOLDER = $(ROOT)/share/bash-completion/completions
ZSH_FOLDER = $(ROOT)/share/zsh/site-functions
page_folder = $(ROOT)/share/man/man$(subst .,,$(suffix $1))

$(BUILD)/data/%.bash: $(RUNNABLE)/bin/%
	$(call doing,write) $< --completions bash >$@

$(BUILD)/data/%.zsh: $(RUNNABLE)/bin/%
	$(call doing,write) $< --completions zsh >$@

# Calls $1 with the mode, source, folder and name of each file that is installed.
define each_installed
$(foreach tool,$(TOOLS),
	@$(call $1,755,$(BUILD)/bin/$(tool),$(ROOT)/bin,$(tool))
	@$(call $1,644,$(BUILD)/data/$(tool).bash,$(BASH_FOLDER),$(tool))
	@$(call $1,644,$(BUILD)/data/$(tool).zsh,$(ZSH_FOLDER),_$(tool)))
$(foreach page,$(PAGES),
	@$(call $1,644,man/$(page),$(call page_folder,$(page)),$(page)))
	@$(call $1,644,examples/report/report.mk,$(ROOT)/share/ridgepole,report.mk)
endef
install_file = umask 022 && mkdir -p $3 && install -m $1 $2 $3/$4
remove_file = rm -f $3/$4

install: all $(foreach shell,bash zsh,$(TOOLS:%=$(BUILD)/data/%.$(shell)))
	$(call each_installed,install_file)
	@echo Installed the programs, manual pages, completions and report.mk under $(ROOT)

uninstall:
	$(call each_installed,remove_file)
	@echo Removed the programs, manual pages, completions and report.mk from $(ROOT)

STATIC = BUILD=$(BUILD)/static LDFLAGS=-static CC='$(or $(shell command -v musl-gcc),$(CC))'

static:
	@$(MAKE) all $(STATIC)
	@echo 'The programs are in $(BUILD)/static/bin; "make install BUILD=$(BUILD)/static" installs them.'

RELEASE = ridgepole-$(VERSION)
SHIPPED = $(wildcard Makefile README.md .ci .clang-* cmd common examples man tests)

dist:
	@rm -rf $(BUILD)/$(RELEASE) && mkdir -p $(BUILD)/$(RELEASE)
	@cp -R $(SHIPPED) $(BUILD)/$(RELEASE) && chmod -R u+w,a+rX $(BUILD)/$(RELEASE)
	@cd $(BUILD) && tar -czf $(RELEASE).tar.gz --owner=0 --group=0 $(RELEASE) && rm -r $(RELEASE)
	@echo Wrote $(BUILD)/$(RELEASE).tar.gz

# Lint

ONLY = %
PYFLAKES = $(or $(shell command -v pyflakes3),pyflakes)
ending_in = $(filter $(ONLY),$(foreach ending,$1,$(call below,cmd common examples man tests,*.$(ending))))
SCRIPTS = $(filter $(ONLY),$(wildcard .ci/run)) $(call ending_in,sh bash bats sbatch)

# $(call check,COMMAND,FILES) does nothing if there are no files.
check = $(if $(strip $2),$(call doing,check with,$(firstword $1)) $1 $2)

lint: $(patsubst %.c,$(BUILD)/tidy/%.ok,$(call ending_in,c)) \
	$(patsubst %,$(BUILD)/tidy/%.ok,$(call ending_in,awk))
	$(call check,clang-format --dry-run --Werror,$(call ending_in,c h))
	$(call check,shellcheck -x,$(SCRIPTS))
	$(call check,$(PYFLAKES),$(call ending_in,py))
	$(call check,mandoc -Tlint -Wwarning,$(call ending_in,[1-8]))

# It is parsed as POSIX awk, and not run.
$(BUILD)/tidy/%.awk.ok: %.awk
	$(call doing,parse,$<) gawk --posix --pretty-print=$@ -f $<

# The analyser's default of 225,000 steps a function makes lint five times as slow.
TIDY = -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=20000

$(BUILD)/tidy/%.ok: %.c .clang-tidy
	$(call doing,clang-tidy,$<) $(CC) $(REQUIRED) $(call includes,$<) -MM -MP -MT $@ $< >$(@:.ok=.d) && \
		clang-tidy --quiet $< -- $(REQUIRED) $(call includes,$<) $(TIDY) && touch $@

-include $(patsubst %.c,$(BUILD)/tidy/%.d,$(SOURCES))

format:
	@clang-format -i $(call ending_in,c h)
