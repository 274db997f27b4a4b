#!/bin/bash
# Usage: write-documents.sh TOPPLE TOPPLE_EDITOR VERSION MAINTAINER
# The build runs this. It writes the man pages, from what the programs print for --help, and Debian's changelog.
set -euo pipefail
topple=$1 editor=$2 version=$3 maintainer=$4
export LC_ALL=C.UTF-8
now=@${SOURCE_DATE_EPOCH:-$(date +%s)}

# Makes roff of a help text: its usage line in bold, and a tagged paragraph for each argument and option.
as_roff() {
    sed -E 's/\\/\\e/g; s/-/\\-/g' | awk '
        /^Usage: / { sub(/^Usage: /, ""); print ".PP\n.B " $0 "\n.PP"; next }
        /^$/ || /^[A-Za-z]+:$/ { next }
        /^     / { sub(/^ +/, ""); print "\\&" $0; next }
        /^  / { sub(/^ +/, ""); sub(/  +/, "\n\\\\\\&"); print ".TP\n.B " $0; next }
        { print "\\&" $0 }'
}

# help_of PROGRAM ARGUMENT...: its help, as a user who has it on the PATH would see it.
help_of() {
    (exec -a "$(basename "$1")" "$@" --help) | as_roff
}

# opening NAME SUMMARY
opening() {
    printf '.TH %s 1 %s "Topple %s"\n.SH NAME\n%s \\- %s\n.SH DESCRIPTION\n' \
        "${1^^}" "$(date --utc --date="$now" +%F)" "$version" "$1" "$2"
}

# closing OTHER_PROGRAM
closing() {
    printf '.SH FILES\n'
    printf '.TP\n.I %s\n%s\n' share/topple/README.md 'The way into the manual, under the prefix that Topple is installed in.' \
        share/topple/scenes 'The samples.'
    printf '.SH SEE ALSO\n.BR %s (1)\n' "$1"
}

{
    opening topple 'run, test and convert 2D physics levels'
    help_of "$topple"
    echo .SH COMMANDS
    for command in $("$topple" --help | awk 'listed && /^  [a-z]/ { print $1 } /^Subcommands:/ { listed = 1 }'); do
        echo ".SS $command"
        help_of "$topple" "$command"
    done
    printf '.SH EXIT STATUS\n0 on success, 1 when a check fails, and 2 on bad input or usage.\n'
    closing topple-editor
} | gzip -9n >topple.1.gz

{
    opening topple-editor 'editor and sandbox for 2D physics levels'
    help_of "$editor"
    closing topple
} | gzip -9n >topple-editor.1.gz

printf 'topple (%s) unstable; urgency=medium\n\n  * Release %s.\n\n -- %s  %s\n' \
    "$version" "$version" "$maintainer" "$(date --utc --date="$now" --rfc-email)" | gzip -9n >changelog.gz
