# Writes cases for the misbehaving driver, in Bats tests.

# step MISBEHAVIOUR [KEYS]: a step that sets off that member of enum misbehaviour.
step() {
    local width
    width=$(awk -F '[ ,]+' -v name="$1" '$3 == "=" {n = $4 - 1} /^    [A-Z]/ {n++} $2 == name {print n; exit}' \
        "$SOURCE_DIR/runner/tests/misbehaving/misbehaviour.h")
    echo "{\"call\": \"CreateTexture2D\", ${2:+$2,} \"desc\": {\"Width\": $width, \"Height\": 1, \"MipLevels\": 1,
        \"Format\": \"R8G8B8A8_UNORM\", \"BindFlags\": [\"SHADER_RESOURCE\"]}}"
}

# write_cases STEPS...: cases.json, with the cases t.0, t.1 and so on.
write_cases() {
    local steps number=0
    for steps; do
        echo "{\"name\": \"t.$((number++))\", \"about\": \"A test.\", \"steps\": [$steps]}"
    done | jq --slurp . >cases.json
}

# The status of each case, in order of name.
statuses() {
    jq -r '[.cases[].status] | join(" ")' results/results.json
}

# write_disasters: a crash, a hang, a lost device and an abort, each between cases that must not notice.
write_disasters() {
    local how cases=()
    for how in BEHAVES CRASHES BEHAVES HANGS CHATTERS LOSES_DEVICE BEHAVES ABORTS BEHAVES; do
        cases+=("$(step BEHAVES), $(step $how)")
    done
    write_cases "${cases[@]}"
}

# interrupt_hung_run SIGNAL COMMAND...: runs three cases, of which the second hangs, and then signals the whole process
# group, as a terminal does. The run works in the folder "run", so that whatever it leaves behind can be found.
interrupt_hung_run() {
    write_cases "$(step BEHAVES)" "$(step HANGS)" "$(step BEHAVES)"
    mkdir -p run/tmp
    (cd run && TMPDIR=$PWD/tmp exec setsid "${@:2}" --cases ../cases.json --out ../results --jobs 1) 3>&- &
    until [[ -e run/hanging ]] && grep -qs Pass results/*; do
        kill -0 $! || return 99
        sleep 0.05
    done
    kill -s "$1" -- -$!
    wait $!
}

# Wine's processes work in other folders, so they are found by their prefix.
processes_of_run() {
    find /proc/[0-9]*/cwd -maxdepth 0 -lname "$(pwd -P)/run*" 2>/dev/null || true
    grep -lsF "WINEPREFIX=$(pwd -P)/run/" /proc/[0-9]*/environ || true
}

assert_nothing_left() {
    assert_equal "$(processes_of_run && ls -A run/tmp)" ""
}

# After SIGKILL the runner cannot wait for its workers to end, so the test waits.
assert_nothing_left_soon() {
    for _ in {1..600}; do
        [[ $(processes_of_run) ]] || break
        sleep 0.05
    done
    assert_nothing_left
}
