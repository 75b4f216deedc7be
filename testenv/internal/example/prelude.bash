# shellcheck shell=bash disable=SC2153
# bash reads this before a shell example. The calls to it are put in by shell_hooks.go and steps/console.go.
# Each function leaves $? as it was. It must run on the bash 3.2 of macOS.
unset BASH_ENV
verify_docs_notes=$VERIFY_DOCS_NOTES verify_docs_command=0 verify_docs_line=0

# Notes a failure: KIND STATUS LINE. A timeout (124) is no failure, and nor is SIGHUP, INT, KILL, PIPE or TERM.
verify_docs_note() {
	case $2 in
	0 | 124 | 129 | 130 | 137 | 141 | 143) ;;
	*) printf '%s\t%s\t%s\t%s\0' "$1" "$verify_docs_command" "$2" "$3" >>"$verify_docs_notes" ;;
	esac
}

# Begins a stage of a pipeline, which has not failed if SIGPIPE ends it: its reader has only had enough.
verify_docs_stage() {
	local status=$?
	trap '{ [ $? != 141 ] || exit 0; } 2>/dev/null' EXIT
	return $status
}

# Goes after a program that would catch SIGPIPE and exit with an error. It dies of the signal, so the stage passes.
verify_docs_relay() {
	trap '' INT
	command -p cat
}

# Begins a background job or a substitution, on the given line, whose status nothing will look at.
verify_docs_watch() {
	local status=$?
	# shellcheck disable=SC2064
	trap "{ verify_docs_note unchecked \$? $1; } 2>/dev/null" EXIT
	return $status
}

# Begins a command of a console block.
verify_docs_prompt() {
	local status=$?
	verify_docs_note failed $status "$verify_docs_line"
	verify_docs_command=$((verify_docs_command + 1)) verify_docs_line=${BASH_LINENO[0]}
	printf '\n$\n'
	return $status
}

# On a terminal, ls would lay its names out in columns, and put some in quotes.
ls() {
	if [ -t 1 ]; then QUOTING_STYLE=literal command ls -1 "$@"; else command ls "$@"; fi
}

if [ -n "${VERIFY_DOCS_CONSOLE:-}" ]; then
	exec 2>&1
	trap '{ verify_docs_note failed $? "$verify_docs_line"; } 2>/dev/null' ERR
fi
