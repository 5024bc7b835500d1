#include "runner/device/mesa.h"

#include "layer/platform/language.h"
#include "runner/device/abort.h"
#include "runner/device/llvmpipe.h"

#include <dlfcn.h>
#include <epoxy/egl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* Mesa 25 leaks as it draws. A sanitized build reports only the device's own leaks. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#define IGNORE_LEAKS(ignored) ((ignored) ? __lsan_disable() : __lsan_enable())
#else
#define IGNORE_LEAKS(ignored) ((void)0)
#endif

static struct dc_llvmpipe_description description;
static EGLDisplay display;
static EGLContext context;
static pthread_mutex_t context_lock = PTHREAD_MUTEX_INITIALIZER;

/* Variables that only say where Mesa is installed are left alone. */
static void override_environment(void)
{
    static const char *const removed[] = {
        "__EGL_VENDOR_LIBRARY_FILENAMES",
        "MESA_LOADER_DRIVER_OVERRIDE",
        "MESA_GL_VERSION_OVERRIDE",
        "MESA_GLSL_VERSION_OVERRIDE",
        "MESA_EXTENSION_OVERRIDE",
        "MESA_EXTENSION_MAX_YEAR",
        "GALLIUM_NOOP",
        "LP_NO_RAST",
        "LP_PERF",
    };
    for (size_t i = 0; i < COUNT_OF(removed); i++)
        unsetenv(removed[i]);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", true);
    setenv("GALLIUM_DRIVER", "llvmpipe", true);
    /* Handing a small draw to a thread costs more than drawing it, and the runner fills the cores anyway. */
    setenv("LP_NUM_THREADS", "0", true);
}

/* Asking for the surfaceless platform would not do: a GPU vendor's EGL may answer first. */
static EGLDeviceEXT find_software_device(void)
{
    EGLDeviceEXT devices[64];
    EGLint count = 0;
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device"))
        eglQueryDevicesEXT(COUNT_OF(devices), devices, &count);
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = eglQueryDeviceStringEXT(devices[i], EGL_EXTENSIONS);
        if (extensions && epoxy_extension_in_string(extensions, "EGL_MESA_device_software"))
            return devices[i];
    }
    return EGL_NO_DEVICE_EXT;
}

/* Returns an error, or NULL. */
static const char *create_context(void)
{
    /* libepoxy would abort at the first call into a library that is absent. */
    if (!epoxy_has_egl())
        return "libEGL.so.1 is missing: install the Debian package libegl1";
    if (!dlopen("libOpenGL.so.0", RTLD_LAZY))
        return "libOpenGL.so.0 is missing: install the Debian package libopengl0";

    EGLDeviceEXT device = find_software_device();
    if (device == EGL_NO_DEVICE_EXT)
        return "EGL offers no Mesa software device: install the Debian package libegl-mesa0";

    /* Only a debug context is bound to report errors to abort_on_error(). */
    static const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                        4,
                                        EGL_CONTEXT_MINOR_VERSION,
                                        5,
                                        EGL_CONTEXT_OPENGL_DEBUG,
                                        EGL_TRUE,
                                        EGL_NONE};
    display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API))
        context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (context == EGL_NO_CONTEXT)
        return "Mesa's llvmpipe did not start with OpenGL 4.5: install the Debian package libgl1-mesa-dri";
    return NULL;
}

static void GLAPIENTRY abort_on_error(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                                      const GLchar *message, const void *user)
{
    (void)source, (void)id, (void)severity, (void)length, (void)user;
    if (type == GL_DEBUG_TYPE_ERROR)
        builtin_abort("OpenGL reports", message);
}

static const char *prepare_context(void)
{
    description.renderer = (const char *)glGetString(GL_RENDERER);
    description.version = strstr((const char *)glGetString(GL_VERSION), "Mesa");
    if (!strstr(description.renderer, "llvmpipe") || !description.version ||
        !epoxy_has_gl_extension("GL_EXT_shader_framebuffer_fetch"))
        return "the renderer is not llvmpipe from Mesa 22.3 or later: install the Debian package "
               "libgl1-mesa-dri";

    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(abort_on_error, NULL);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    return NULL;
}

static void start(void)
{
    override_environment();
    description.error = create_context();
    if (description.error)
        return;
    builtin_mesa_enter();
    description.error = prepare_context();
    builtin_mesa_leave();
}

const struct dc_llvmpipe_description *dc_llvmpipe_describe(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start);
    return &description;
}

void builtin_mesa_enter(void)
{
    pthread_mutex_lock(&context_lock);
    IGNORE_LEAKS(true);
    if (!eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        builtin_abort("eglMakeCurrent", "failed");
}

void builtin_mesa_leave(void)
{
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    IGNORE_LEAKS(false);
    pthread_mutex_unlock(&context_lock);
}
