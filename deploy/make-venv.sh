#!/bin/sh
# Installs a requirement, such as `.` or `.[dev]`, in .venv. The Makefile calls it.
#
# A .venv that takes it is kept. Otherwise one is made with $PYTHON, or else with the newest Python on PATH
# that runs and that the pinned dependencies install on.
set -u
requirement=$1

install() {
    .venv/bin/python -m pip --disable-pip-version-check install --quiet \
        --constraint constraints.txt --editable "$requirement"
}

# Prints a Python's minor version, if it runs and is 3.11 or later. A pyenv shim may be there and not run.
minor_of() {
    "$1" -c 'import sys; v = sys.version_info; assert v >= (3, 11); print(v.minor)' 2>/dev/null </dev/null
}

# Prints one Python on each line, the newest first. Of one version, the system's own comes first: it is built
# with optimisations that pyenv leaves out.
pythons() {
    if [ -n "${PYTHON:-}" ]; then
        minor_of "$PYTHON" >/dev/null && echo "$PYTHON"
        return
    fi
    IFS=:
    for folder in $PATH; do
        [ "$folder" -ef .venv/bin ] && continue
        [ "$folder" = /usr/bin ] && rank=1 || rank=2
        for python in "$folder"/python3 "$folder"/python3.[1-9][0-9]; do
            minor=$(minor_of "$python") && echo "$minor $rank $python"
        done
    done | sort -s -k1,1nr -k2,2n | cut -d' ' -f3-
}

if [ -x .venv/bin/python ]; then
    install && exit
fi
candidates=$(pythons)
if [ -z "$candidates" ]; then
    echo "Stakehall needs Python 3.11 or later, and ${PYTHON:-each python3 on PATH} is older or does not run;" \
        "name another, as in: make run PYTHON=python3.12" >&2
    exit 1
fi

# If no Python will do, perhaps for want of a network, the .venv that was there comes back.
rm -rf .venv.previous
[ -e .venv ] && mv .venv .venv.previous
trap 'rm -rf .venv; [ -e .venv.previous ] && mv .venv.previous .venv; exit 1' EXIT INT TERM
failed=" "
while read -r python <&3; do
    minor=$(minor_of "$python")
    case $failed in *" $minor "*) continue ;; esac
    rm -rf .venv
    if ! "$python" -m venv .venv; then
        echo "$python could not make .venv; on Debian and Ubuntu it needs the python3-venv package" >&2
    elif install; then
        trap - EXIT INT TERM
        rm -rf .venv.previous
        exit
    else
        echo "The dependencies did not install on Python 3.$minor" >&2
        failed="$failed$minor "
    fi
done 3<<END
$candidates
END
