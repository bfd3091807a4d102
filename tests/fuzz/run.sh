#!/bin/sh
# Usage: run.sh BUILD_FOLDER SECONDS [TARGET...], from the project's root. With no targets it runs them all, in turn.
# Each runs for SECONDS, and its corpus grows in BUILD_FOLDER/corpus. With 0 seconds, each instead tries a fixed number
# of mutants of the seeds, which are the same ones every time. An input that fails is left in BUILD_FOLDER/findings.
set -eu

build=$1
seconds=$2
shift 2
if [ $# -eq 0 ]; then
    for source in tests/fuzz/fuzz_*.c; do
        name=${source#tests/fuzz/fuzz_}
        set -- "$@" "${name%.c}"
    done
fi

rm -rf "$build/seeds"
mkdir -p "$build/seeds" "$build/findings"
"$build/tests/make_seeds" "$build/seeds"

export UBSAN_OPTIONS=print_stacktrace=1
export ASAN_OPTIONS=quarantine_size_mb=32:malloc_context_size=8

fuzz() {
    "$build/tests/fuzz_$target" -dict=tests/fuzz/words.dict -max_len=32768 -len_control=0 -rss_limit_mb=1024 \
        -reload=0 -artifact_prefix="$build/findings/$target-" "$@" >"$log" 2>&1
}

for target in "$@"; do
    log="$build/findings/$target.log"
    if [ "$seconds" -gt 0 ]; then
        mkdir -p "$build/corpus/$target"
        fuzz -max_total_time="$seconds" -timeout=25 "$build/corpus/$target" "$build/seeds/$target"
    else
        # A folder's order and the values that the code compares, some of which are addresses, would vary.
        printf '%s,' "$build/seeds/$target"/* | sed 's/,$//' >"$build/seeds/list"
        fuzz -seed=1 -runs=1500 -use_cmp=0 -use_memmem=0 -seed_inputs=@"$build/seeds/list"
    fi || {
        grep -v '^#[0-9]' "$log" | tail -n 100 >&2
        exit 1
    }
    echo "$target: $(grep '^#[0-9].*DONE' "$log")"
done
