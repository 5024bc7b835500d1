/* A case chooses how the driver misbehaves by the width of the texture that it creates. */
#ifndef RUNNER_TESTS_MISBEHAVING_MISBEHAVIOUR_H
#define RUNNER_TESTS_MISBEHAVING_MISBEHAVIOUR_H

enum misbehaviour {
    BEHAVES = 100,
    CRASHES,
    ABORTS,
    EXITS,
    HANGS, /* After making the file "hanging". */
    LOSES_DEVICE,
    FAILS,
    FAILS_ONCE, /* Until the file "failed-once" exists. */
    POISONS,    /* Every later creation in the process fails. */
    FAILS_AND_POISONS,
    CHATTERS,
    CREATES_NOTHING,          /* Returns S_OK without a texture. */
    IS_KILLED,                /* By SIGKILL, as when the machine runs out of memory. */
    CALLS_NULL,               /* Through a NULL function pointer. */
    CRASHES_AT_CLEAN_UP,      /* If it is the case's last step. */
    LOSES_DEVICE_AT_READBACK, /* When a staging texture is made. */
    CRASHES_FOR_GOOD,         /* After making the file "no-device". While that exists, no device is made. */
    CRASHES_AT_RELEASE,       /* When the device is released. */
    HANGS_AT_RELEASE,
    BREAKS_FRAGILE, /* FRAGILE fails from then on in the process, and nothing else does. */
    FRAGILE,
    COMPLAINS,            /* Prints "complaint" on stderr. */
    COMPLAINS_ON_STDOUT,  /* Without ending the line. */
    COMPLAINS_ONCE,       /* Until the file "complained" exists. */
    COMPLAINS_LATE,       /* When the runner next waits for the driver, or else at the next creation. */
    COMPLAINS_AT_RELEASE, /* When the device is released. */
    OVERFLOWS_STACK,
};

/*
 * The environment variable MISBEHAVE changes how devices are made: "only-10_0", "no-d3d11", "no-d3d12",
 * "up-to-9_3", "slow-start" or "crash-at-10_0". With "removed-by-mips", a GENERATE_MIPS texture has the
 * effect of LOSES_DEVICE_AT_READBACK. With "no-sharing", SHARED textures are refused.
 * "complain-at-start" prints "complaint". "count-devices" adds a line to the file "devices" for each.
 */

#endif
