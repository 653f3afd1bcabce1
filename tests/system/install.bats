#!/usr/bin/env bats
# make install, uninstall and dist, the completions in real shells, and how the tests find bats.
# shellcheck disable=SC2016 # the shells that are typed into expand these

load ../lib/helpers
load ../lib/programs

files_under() { (cd "$1" && find . -type f | cut -c 3- | sort); }

wanted_files() {
	for tool in $TOOLS; do
		printf '%s\n' "bin/$tool" "share/bash-completion/completions/$tool" \
			"share/zsh/site-functions/_$tool"
	done
	echo share/ridgepole/report.mk
	for page in "$ROOT"/man/*; do
		echo "share/man/man${page##*.}/${page##*/}"
	done
}

# The tarball is unpacked once, with no git, in a folder whose name needs quotes.  "make distcheck"
# then builds it.  Otherwise it borrows the programs that are under test, which is much quicker.
setup_file() {
	export SOURCE="$BATS_FILE_TMPDIR/it's here/source"
	[[ -z ${SANITIZED-}${EMULATED-} ]] || return 0
	mkdir -p "$SOURCE" "$BATS_FILE_TMPDIR/no-git"
	make -s -C "$ROOT" dist BUILD="$BATS_FILE_TMPDIR/build" >/dev/null
	tar -xzf "$BATS_FILE_TMPDIR"/build/*.tar.gz -C "$SOURCE" --strip-components 1
	files_under "$SOURCE" >"$BATS_FILE_TMPDIR/shipped"
	if [[ -z ${DISTCHECK-} ]]; then
		mkdir -p "$SOURCE/build"
		cp -R "$BUILD"/{obj,data,lib,bin} "$SOURCE/build"
		make -s -t -C "$SOURCE" all BUILD=build
		return
	fi
	ln -s "$(type -P false)" "$BATS_FILE_TMPDIR/no-git/git"
	PATH=$BATS_FILE_TMPDIR/no-git:${PATH#*:} make -C "$SOURCE" -j 2 demo CFLAGS=-O0 \
		>"$BATS_FILE_TMPDIR/demo.log" 2>&1 || { cat "$BATS_FILE_TMPDIR/demo.log" && return 1; }
}

needs_source() { [[ -d $SOURCE ]] || skip 'it makes its own build, and the usual tests run it'; }

make_there() {
	needs_source
	try "$(printf '%q ' make -s -C "$SOURCE" "$@")"
}

# type_in SHELL SET-UP LINE...: types each line and a tab, and leaves the results in $output.
type_in() {
	local line keys=$2'\n'
	for line in "${@:3}"; do
		keys+=$line'\t\001echo typed:\n' # control-A goes to the start
	done
	script -V 2>/dev/null | grep -q util-linux || skip 'needs script(1) from util-linux'
	try "HOME=\$PWD TERM=vt100 INPUTRC=/dev/null timeout 60 script -qec '$1' /dev/null" "${keys}exit\n"
	output=$(tr -d '\r' <<<"$output" | sed -n '/echo/d; s/.*typed://p')
}

completes_in() {
	touch runs.csv
	mkdir rundir
	type_in "$1" "$2" 'polyfit --deg' 'addr2rgb -t he' 'addr2rgb --theme=or' 'svgplot --format pn' \
		'csvderive -o runs' 'loao-eval --outdir run' 'polyfit -d runs' 'roofceil -q runs'
	same "$(tr '=' ' ' <<<"$output" | sed 's,[ /]*$,,')" "$(printf '%s\n' 'polyfit --degree' \
		'addr2rgb -t heat' 'addr2rgb --theme order' 'svgplot --format png' \
		'csvderive -o runs.csv' 'loao-eval --outdir rundir' 'polyfit -d runs' \
		'roofceil -q runs.csv')"
}

@test "the tarball builds and runs the demo with no git, and writes only under build/" {
	[[ ${DISTCHECK-} ]] || skip '"make distcheck" runs it'
	pictures=$(sed -n '/^The pictures/,$s/^  //p' "$BATS_FILE_TMPDIR/demo.log")
	holds "$pictures" build/demo/roofline.svg build/demo/trace.png build/demo/cluster/shapes.svg
	for picture in $pictures; do
		[[ -s $SOURCE/$picture ]]
	done
	files_under "$SOURCE" | grep -v '^build/' | diff - "$BATS_FILE_TMPDIR/shipped"
}

@test "the tarball has one folder, named for the version, and makes itself again" {
	make_there dist
	succeeds
	release=ridgepole-$(csvderive --version | sed 's/.* //')
	same "$(tar -tzf "$SOURCE/build/$release.tar.gz" | cut -d / -f 1 | uniq)" "$release"
	tar -xzf "$SOURCE/build/$release.tar.gz"
	files_under "$release" | diff - "$BATS_FILE_TMPDIR/shipped"
}

@test "install puts each file under DESTDIR and PREFIX, for all to read, whatever the umask" {
	umask 077
	make_there install DESTDIR="$PWD/a stage" PREFIX="/opt/it's  here"
	succeeds
	prefix="a stage/opt/it's  here"
	same "$(files_under "$prefix")" "$(wanted_files | sort)"
	same "$(find 'a stage' ! -perm -444 -o \( -type d -o -path '*/bin/*' \) ! -perm -111)" ''
	"$prefix/bin/roofceil" -l -h max-1550 | grep -q dram
	cmp "$prefix/share/man/man1/svgplot.1" "$ROOT/man/svgplot.1"
}

@test "uninstall removes what install put there, and nothing else" {
	mkdir -p 'my tools/bin'
	touch 'my tools/bin/other' my
	make_there install PREFIX="$PWD/my tools"
	make_there uninstall PREFIX="$PWD/my tools"
	succeeds
	same "$(files_under .)" $'my\nmy tools/bin/other'
}

@test "a tilde that the shell left in PREFIX is the home folder" {
	# shellcheck disable=SC2088 # as sh and zsh pass it
	HOME="$PWD/my home" make_there install PREFIX='~/.local'
	succeeds
	[[ -x 'my home/.local/bin/svgplot' ]]
}

@test "install fails if a file cannot be put in place" {
	mkdir prefix
	touch prefix/share
	make_there install PREFIX="$PWD/prefix"
	fails 2 prefix/share
}

@test "a warning stops the build only under WERROR=1" {
	warn=(BUILD="$BATS_TEST_TMPDIR/build" CPPFLAGS='-DTWICE=1 -DTWICE=2'
		"$BATS_TEST_TMPDIR/build/obj/common/base/arena.o")
	WERROR='' make_there "${warn[@]}"
	warns redefined
	make_there -B WERROR=1 "${warn[@]}"
	fails 2 redefined
}

@test "bash completes options, choices, files and folders" {
	make_there install PREFIX="$PWD/prefix"
	completes_in "$BASH --norc" 'for f in prefix/share/bash-completion/completions/*; do . $f; done'
}

@test "bash-completion finds them under ~/.local" {
	[[ -f /usr/share/bash-completion/bash_completion ]] || skip 'needs bash-completion'
	make_there install PREFIX="$PWD/.local"
	unset XDG_DATA_HOME BASH_COMPLETION_USER_DIR
	completes_in "$BASH --norc" '. /usr/share/bash-completion/bash_completion'
}

@test "zsh completes options, choices, files and folders" {
	command -v zsh >/dev/null || skip 'needs zsh'
	make_there install PREFIX="$PWD/prefix"
	completes_in 'zsh -f' \
		'bindkey -e; fpath+=($PWD/prefix/share/zsh/site-functions); autoload compinit; compinit -uD'
}

@test "with no bats and no way to fetch it, the tests say what to install" {
	mkdir bin
	for program in bats apt-get git npm; do
		ln -s "$(type -P false)" "bin/$program"
	done
	try "PATH=\$PWD/bin:\$PATH BUILD=\$PWD/build sh '$ROOT/tests/run.sh' any.bats"
	fails 1 'bats-core 1.4 or later' 'Install the package "bats"' "$PWD/build/bats/bin/bats"
}
