#!/bin/sh
# This stands before the system's kcat on an example's PATH, and then becomes it. kcat.go fills in these two values.
directory=@DIRECTORY@ presets=@PRESETS@

mode=
while getopts :PCG:LQM:t:p:b:z:o:eED:K:k:H:Od:qvF:X:c:Tuf:ZlVhs:r:Jm:U flag; do
	case $flag in [PCGLQM]) mode=$flag ;; esac
done

# Given no mode, kcat consumes if its input is a terminal. A reader's is one, where an example's is /dev/null.
# shellcheck disable=SC3013
if [ -z "$mode" ] && [ -n "${VERIFY_DOCS_TERMINAL:-}" ] && [ /dev/stdin -ef /dev/null ]; then
	exec <"$VERIFY_DOCS_TERMINAL"
	mode=C
fi

# Any other mode would warn about a consumer's settings. They go first, so that the example's own win.
# shellcheck disable=SC2086
case $mode in [CG]) set -- $presets "$@" ;; esac

PATH=$directory:$PATH
exec "${0##*/}" "$@"
