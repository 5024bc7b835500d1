# What the tests of random_bindings share.

# The calls that were just run raised every hazard, and each kind of call that Windows drops.
assert_calls_were_varied() {
    local rule
    for rule in hazard.{input,output,second-output,shared-slot} \
        binding.{slot-range,bind-flag,constant-range,overlap,target-shape,viewport} deferred.state-swap; do
        assert_output --partial "raised $rule "
    done
    assert_output --partial "references left: 0"
}
