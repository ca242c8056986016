#!/bin/bash
# usage: manual.sh GOLDPIN
# Prints the man page. Its commands and options are the program's own --help.
set -euo pipefail

commands() {
    local command
    for command in $("$1" --help | sed -n 's/^  \([a-z]\+\) .*/\1/p'); do
        # shellcheck disable=SC2016 # the backquotes are text
        "$1" "$command" --help | sed -E '
            1s/^usage: (.*[^ ]) +\[OPTIONS\]$/.SS "\1"/
            2s/^(.)(.*)/\u\1\2./
            /^$/d
            s/\\/\\e/g
            s/`([^`]*)`/\\fB\1\\fR/g
            s/^  (--[^ ]+)  +/.TP\n\\fB\1\\fR\n\\\&/
            s/^  (--[^ ]+) ([^ ]+) +/.TP\n\\fB\1\\fR \\fI\2\\fR\n\\\&/
            s/-/\\-/g'
    done
}

text=$(commands "$1")
page=$(sed "s/@VERSION@/$("$1" --version)/; s/@DATE@/$(date -u +%F -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")/" \
    "${0%/*}/goldpin.1.in")
printf '%s\n' "${page/@COMMANDS@/"$text"}"
