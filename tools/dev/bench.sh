# Sourced by ./dev: the benchmark. docs/performance.md explains its figures. Run it on an idle machine.

# Returns 1 if the layer misses a target.
bench_layer() {
    local program status=0
    for program in layer_benchmark draw_benchmark; do
        echo
        # Under the batch policy, a thread of DXVK that wakes does not interrupt the timed one.
        DXVK_LOG_LEVEL=none build/native/bin/d3dconform with-wine chrt --batch 0 \
            wine "build/win64/tests/$program.exe" build/deps/dxvk/d3d11.dll || status=$?
    done
    bench_vulkan_validation
    return "$status"
}

bench_vulkan_validation() {
    mkdir -p build/bench
    quietly glslangValidator -V layer/tests/vulkan/draw.vert -o build/bench/draw.spv
    quietly cc -O2 -I. layer/tests/vulkan/benchmark.c -o build/bench/vulkan -lvulkan -lm
    build/bench/vulkan build/bench/draw.spv
}

busy_ticks() {
    awk '/^cpu / {print $2 + $3 + $4 + $7 + $8}' /proc/stat
}

# timed_run LABEL WORKERS ARGS...: prints one row, and leaves "SECONDS KIBIBYTES" in build/bench/LABEL.time.
timed_run() {
    local label=$1 out=build/bench/$1 workers=$2 before status=0 seconds
    shift 2
    before=$(busy_ticks)
    command time -q -f '%e %M' -o "$out.time" build/native/bin/d3dconform run --jobs "$workers" --out "$out" "$@" >"$out.log" 2>&1 || status=$?
    ((status < 2)) || fail "the run on $label could not start: see $out.log"
    read -r seconds _ <"$out.time"
    jq -r '[(.cases | length), ([.cases[].driver_seconds // 0] | add)] | @tsv' "$out/results.json" |
        awk -v label="$label" -v seconds="$seconds" -v cores="$(nproc)" -v ticks=$(($(busy_ticks) - before)) \
            -v workers="$workers" -v per_second="$(getconf CLK_TCK)" '{
                printf "%-12s %7d %9.1f %9.1f %12.2f %10.0f%%\n", label, $1, seconds, $2 / workers, seconds * workers / $2,
                    100 * ticks / per_second / cores / seconds
            }'
}

seconds_to_open() {
    local options=(--headless --disable-gpu --disable-background-networking --user-data-dir=build/bench/browser)
    ((EUID != 0)) || options+=(--no-sandbox)
    command time -f %e -o build/bench/open.time chromium "${options[@]}" --dump-dom "$1" >/dev/null 2>&1
    cat build/bench/open.time
}

bench_suite() {
    rm -rf build/bench && mkdir -p build/bench/cases
    local copy cores target
    cores=$(nproc)
    for copy in {0..9}; do
        suite_cases | jq -cs --arg copy "$copy" 'map(.name += ".copy" + $copy)' >"build/bench/cases/$copy.json"
    done
    # Wine's prefix and Mesa's shader cache are made once on a machine, and are no part of a run.
    for target in llvmpipe wine 'wine --driver build/deps/dxvk'; do
        # shellcheck disable=SC2086
        build/native/bin/d3dconform run --out build/bench/warm-up --target $target mips msaa >/dev/null || true
    done

    printf '%-12s %7s %9s %9s %12s %11s\n' target cases "whole, s" "driver, s" whole/driver "cores busy"
    timed_run llvmpipe "$cores"
    timed_run tenfold "$cores" --cases build/bench/cases
    timed_run wined3d $(((cores + 1) / 2)) --target wine \
        --baseline expected/drivers/wined3d-8.0 --baseline expected/drivers/vkd3d-1.6
    timed_run dxvk "$cores" --target wine --driver build/deps/dxvk --baseline expected/drivers/dxvk-2.6

    paste build/bench/{llvmpipe,tenfold}.time |
        awk '{printf "Ten times the cases take %.1f times the time and %.1f times the memory.\n", $3 / $1, $4 / $2}'
    seconds_to_open about:blank >/dev/null
    echo "Chromium starts and shows an empty page in $(seconds_to_open about:blank) s," \
        "the report in $(seconds_to_open build/bench/llvmpipe/index.html) s," \
        "and the tenfold report in $(seconds_to_open build/bench/tenfold/index.html) s."
}
