/* What the built-in device exports besides D3D11CreateDevice and D3D12CreateDevice. It has no DXGI adapter to
 * ask. */
#ifndef RUNNER_DEVICE_LLVMPIPE_H
#define RUNNER_DEVICE_LLVMPIPE_H

#define BUILTIN_EXPORT __attribute__((visibility("default")))

struct dc_llvmpipe_description {
    const char *error; /* NULL, or why Mesa did not start and what to install. No device can be made then. */
    const char *renderer; /* "llvmpipe (LLVM 15.0.6, 256 bits)" */
    const char *version;  /* "Mesa 22.3.6" */
};

/* Starts Mesa, once. The answer lasts as long as the process. */
typedef const struct dc_llvmpipe_description *dc_llvmpipe_describe_function(void);
BUILTIN_EXPORT dc_llvmpipe_describe_function dc_llvmpipe_describe;

#endif
