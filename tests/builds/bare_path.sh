#!/bin/sh
# bare_path.sh FOLDER: fills the folder with links to the programs of a fresh Debian that has only a
# compiler, make and bats, and prints its name.  Its awk is mawk.
set -eu

rm -rf "$1"
mkdir -p "$1"
{
	dpkg-query -Wf '${Package} ${Priority}\n' | awk '$2 == "required" { print $1 }'
	echo gcc make binutils bats mawk
} | xargs dpkg-query -L | grep -E '^(/usr)?/bin/.' | sort -u | while read -r program; do
	ln -sf "$program" "$1"
done
ln -sf mawk "$1/awk"
ln -sf gcc "$1/cc"
echo "$1"
