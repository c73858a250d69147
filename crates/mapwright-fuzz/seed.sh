#!/bin/sh
# Fills corpus/ from the crates' samples.
set -eu
cd "$(dirname "$0")"
fuzz=$PWD

# each TARGET FILE...: every file is an input.
each() {
    target=$1 && shift
    mkdir -p "$fuzz/corpus/$target"
    for file; do cp "$file" "$fuzz/corpus/$target/$(cksum <"$file" | tr ' ' -)"; done
}

# joined TARGET FILE...: the files make one input, which `cut` in src/lib.rs takes apart.
joined() {
    target=$1 first=$2 && shift 2
    mkdir -p "$fuzz/corpus/$target"
    {
        cat "$first"
        for file; do printf '\n>>>> %s\n' "$file" && cat "$file"; done
    } >"$fuzz/corpus/$target/$(cat "$first" "$@" | cksum | tr ' ' -)"
}

cd "$fuzz/.."
each theme mapwright-ran/samples/*.ran mapwright-ran/themes/*.ran
each grammar mapwright-grammar/samples/*.grammar mapwright-grammar/samples/*.json
each mbdl mapwright-border/samples/*.mbdl
each cavern_level mapwright-cavern/samples/*.dat
each cavern_settings mapwright-cavern/samples/*.toml
each meta mapwright-metarule/samples/*.meta mapwright-metarule/tests/cases/*/rules.meta
(cd mapwright-ran/samples && joined dominions_map isles.map isles_plane2.map)
(cd mapwright-ran/tests/data/gamedata && joined theme ../../../samples/names-and-extras.ran ./*.csv)
(cd mapwright-metarule/samples/every-feature && joined meta rules.meta lib/*)
(cd mapwright-metarule/samples && joined rul2 rul2/*.txt rul2/*/*)
(cd mapwright-tmx/samples && joined tmx garden.tmx plants.tsx)
(cd mapwright-tmx/tests/tmx && joined tmx_json rich.tmj && joined tmx_json old.tsj)
(cd mapwright-automap/samples/island && joined automap island.tmx rules.txt rules/[dps]* ./*.tsx)
