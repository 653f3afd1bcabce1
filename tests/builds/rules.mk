# The tests over other builds, each in its own folder under $(BUILD).
#
#   make sanitize            AddressSanitizer and UndefinedBehaviorSanitizer
#   make sanitize-threads    ThreadSanitizer, over the tests of threads
#   make coverage            the share of lines that the tests run; needs gcc and gcov
#   make test-clang          and test-static and test-aarch64, which then compare what examples/
#                            gives with the usual build's, byte for byte
#   make test-bare           "make test" with mawk, and none of the optional programs, on PATH
#   make distcheck           builds the tarball afresh, and runs its demo
#   make test-dummies        lists tests that pass although a program that they run does nothing

.PHONY: sanitize sanitize-threads coverage test-clang test-static test-aarch64 test-bare test-dummies distcheck

# A sanitizer's own status is 1, which a test would take for a refusal of bad data.
export ASAN_OPTIONS = exitcode=66
export UBSAN_OPTIONS = exitcode=66:print_stacktrace=1
# A failure ends the program without joining its threads, on purpose.
export TSAN_OPTIONS = exitcode=66:halt_on_error=1:report_thread_leaks=0

# These do not depend on how the programs were compiled, so only "make test" runs them.
ONCE = $(patsubst %,tests/system/%.bats,install layers options)
REPEATED = $(filter-out $(ONCE),$(call below,$(TESTS),*.bats))

sanitize:
	@$(MAKE) test BUILD=$(BUILD)/sanitize SANITIZED=1 TESTS='$(REPEATED)' \
		CFLAGS='-O1 -g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all'

THREADED = $(shell grep -lE -e '(-j|--jobs)[ =]?["$$0-9]' $(REPEATED))

sanitize-threads:
	@$(MAKE) test BUILD=$(BUILD)/threads SANITIZED=1 CFLAGS='-O1 -g1 -fsanitize=thread' \
		TESTS='$(THREADED)' TEST_NAMES='thread|-j '

# The counts are written by exit, which a failing program would otherwise pass by.
coverage:
	@mkdir -p $(BUILD)/coverage && find $(BUILD)/coverage -name '*.gcda' -exec rm {} +
	@$(MAKE) test BUILD=$(BUILD)/coverage SANITIZED=1 CC=gcc CPPFLAGS='-D_exit=exit -D_Exit=exit' \
		CFLAGS='-O0 -g --coverage -fprofile-update=atomic'
	@find $(BUILD)/coverage/obj -name '*.gcno' | sort | xargs gcov --stdout 2>/dev/null | \
		awk -v missed=$(BUILD)/coverage/missed.txt -f tests/builds/coverage.awk

settings_clang = BUILD=$(BUILD)/clang CC=clang CFLAGS=-O2
settings_static = $(STATIC) CFLAGS=-O2
settings_aarch64 = BUILD=$(BUILD)/aarch64 CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar \
	CFLAGS=-O2 LDFLAGS=-static EMULATOR=qemu-aarch64

# What another compiler, C library or processor could change: arithmetic, vector code, regular
# expressions and threads.  PORTABLE=tests runs everything.
PORTABLE = $(wildcard tests/common/*number*.bats tests/common/elementary.bats \
	tests/common/table.bats tests/cmd/csvderive/expressions.bats tests/cmd/roofprobe \
	tests/system/released.bats tests/system/threads.bats)

# The two demos lie side by side, since a gallery's links are relative.  Timings differ, of course.
test-clang test-static test-aarch64: test-%: demo
	@$(MAKE) test $(settings_$*) TESTS='$(PORTABLE)'
	@$(MAKE) -s demo $(settings_$*) DEMO=$(DEMO)-$* >/dev/null
	diff -rq -x measured -x 'turns*' $(DEMO) $(DEMO)-$*

test-bare: all units
	@PATH=$$(sh tests/builds/bare_path.sh $(call quoted,$(abspath $(BUILD))/bare)) $(MAKE) test

test-dummies: all units
	@BUILD=$(call quoted,$(abspath $(BUILD))) sh tests/builds/dummies.sh $(TOOLS)

distcheck: all
	@BUILD=$(call quoted,$(abspath $(BUILD))) DISTCHECK=1 TEST_NAMES='tarball builds' \
		sh tests/run.sh tests/system/install.bats
