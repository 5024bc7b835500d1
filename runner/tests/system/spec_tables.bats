#!/usr/bin/env bats
# Tables of expected/spec whose values follow from other tables agree with those.
# shellcheck source=layer/tests/harness/harness.bash
source "$SOURCE_DIR/layer/tests/harness/harness.bash"

@test "the masks and places of multisample shading follow from the sample positions" {
    # shellcheck disable=SC2016 # The variables are jq's.
    run -0 jq -rs '.[0] as $tables | .[1][].values[] | objects | . as $row
        | (if .name | startswith("center") then [range(.Count) | [0, 0]] else $tables["msaa-" + .name].values end) as $positions
        | def mask(condition): [range($row.Count) | select(condition) | pow(2; .)] | add // 0;
          (mask($positions[.][0] <= 0)) as $left
        | {all: mask(true), masks: [range(4) as $bit | mask((. / pow(2; $bit) | floor) % 2 == 1)], left: $left,
           centroid: (if $left == mask(true) then [0, 0] else first($positions[] | select(.[0] <= 0)) end),
           all_runs: (65536 * .Count + mask(true)), even_runs: (32768 * .Count + mask(. % 2 == 0)),
           offsets: ($positions | flatten)}
        | $row + . == $row' "$SOURCE_DIR"/expected/spec/msaa{,-shading}.json
    assert_equal "$(xargs <<<"$output")" "true true true true true true true true"
}
