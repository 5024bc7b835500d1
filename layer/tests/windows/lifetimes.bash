# Runs lifetimes.exe under the drop-in DLL.
# shellcheck source=layer/tests/harness/windows.bash
source "$SOURCE_DIR/layer/tests/harness/windows.bash"

run_lifetimes() {
    D3DCONFORM_JSON=log.jsonl wine lifetimes.exe >verdicts
}

assert_lifetimes_reported() {
    cp "$WIN64_DIR/tests/lifetimes.exe" "$WIN64_DIR/proxy/d3d11.dll" .
    run -0 in_wine_session run_lifetimes
    # How often two threads meet is chance.
    diff - <(tr -d '\r' <verdicts | sed -E 's/( context.two-threads)+/\1/') <<END
copy_from_mapped_buffer: map.used-while-mapped; corrected:
first_deferred_map_appends: map.initial-discard; corrected:
timestamp_ended_twice: query.abandoned-result; corrected:
two_threads: context.two-threads; corrected:
two_threads_unprotected: context.two-threads; corrected:
resize_with_a_view: swap-chain.buffer-held; corrected:
resize_with_a_reference: swap-chain.buffer-held; corrected:
resize_with_a_view_from_a_getter: swap-chain.buffer-held; corrected:
resize_with_a_binding: swap-chain.buffer-bound; corrected:
flip_target_bound_once: swap-chain.unbound-by-present; corrected:
target_bound_once: swap-chain.unbound-by-present; corrected:
back_buffer_read_after_present: hazard.input; corrected:
validation_without_a_layout: draw.no-layout; corrected:
leaked_view: live.summary live.summary live.object; corrected: live.summary live.summary
leaked_surface: live.summary live.summary live.object; corrected: live.summary live.summary
leaked_d3d10_texture: live.summary live.summary live.object; corrected: live.summary live.summary
END
    run -0 jq -r 'select(.rule == "live.object" or .rule == "live.at-exit") | "\(.severity) \(.object)"' log.jsonl
    assert_output $'warning brick wall\nwarning \nwarning \ninfo \ninfo brick wall\ninfo '
    run -0 jq -r 'select(.rule == "context.single-threaded").call' log.jsonl
    assert_output ID3D11Device::CreateDeferredContext
    # A race has two call sites, and a held view has the place where it was created.
    run -0 jq -rs 'map(select(.rule == "context.two-threads"))[0] | "\(.site): \(.message)"' log.jsonl
    assert_output --regexp '^lifetimes.exe\+0x.*, from lifetimes.exe\+0x'
    run -0 jq -r 'select(.rule == "swap-chain.buffer-held").message' log.jsonl
    assert_output --partial "of the back buffer, created at lifetimes.exe+0x"
    run -0 jq -rs 'last.type' log.jsonl
    assert_output summary
}
