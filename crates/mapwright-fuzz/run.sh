#!/bin/sh
# run.sh TARGET [SECONDS]: fuzzes a built target. Finds go to artifacts/TARGET/ and do not end the run.
set -eu
cd "$(dirname "$0")"
target=$1
case $target in automap | cavern_level) length=10000 ;; *) length=4000 ;; esac
mkdir -p "corpus/$target" "artifacts/$target"
ulimit -s 1024 # the stack of a program's main thread on Windows
exec nice "target/x86_64-unknown-linux-gnu/release/$target" "corpus/$target" \
    -max_total_time="${2:-300}" -max_len=$length -timeout=10 -rss_limit_mb=2048 \
    -fork=1 -ignore_crashes=1 -ignore_timeouts=1 -ignore_ooms=1 \
    -artifact_prefix="artifacts/$target/" -dict=edges.dict
