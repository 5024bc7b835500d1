/*
 * DXVK, vkd3d and wined3d each have their own rules for choosing among Vulkan devices, and two builds of one
 * Vulkan driver look alike to DXGI. So the runner does not predict the choice: it intercepts vkCreateDevice
 * while the first Direct3D device is made. No case runs with the interception in place.
 */
#include "runner/execute/worker/backend_windows.h"

#include "runner/base/text.h"
#include "runner/execute/worker/system_windows.h"

#include <GL/gl.h>
#include <stdlib.h>
#include <vulkan/vulkan_core.h>

/* The x86-64 instruction `jmp [rip]`, and the address that it reads. */
struct __attribute__((packed)) jump {
    uint8_t instruction[6];
    PFN_vkCreateDevice target;
};

static HMODULE vulkan;
static struct jump swapped_out; /* Whichever of the jump and the original bytes is not in place. */
static bool is_hooked;
static char *vulkan_driver;

static void toggle_hook(void)
{
    void *entry = __extension__(void *) GetProcAddress(vulkan, "vkCreateDevice");
    DWORD protection = 0;
    if (!entry || !VirtualProtect(entry, sizeof(swapped_out), PAGE_EXECUTE_READWRITE, &protection))
        return;
    const struct jump incoming = swapped_out;
    memcpy(&swapped_out, entry, sizeof(swapped_out));
    memcpy(entry, &incoming, sizeof(incoming));
    VirtualProtect(entry, sizeof(swapped_out), protection, &protection);
    FlushInstructionCache(GetCurrentProcess(), entry, sizeof(swapped_out));
    is_hooked = !is_hooked;
}

static char *describe_vulkan_driver(VkPhysicalDevice physical_device)
{
    VkPhysicalDeviceDriverProperties driver = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceProperties2 device = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                          .pNext = &driver};
    IMPORTED(vulkan, vkGetPhysicalDeviceProperties)(physical_device, &device.properties);
    if (device.properties.apiVersion >= VK_API_VERSION_1_2)
        IMPORTED(vulkan, vkGetPhysicalDeviceProperties2)(physical_device, &device);
    if (*driver.driverInfo)
        return format_string("Vulkan: %s, %s %s", device.properties.deviceName, driver.driverName,
                             driver.driverInfo);
    return format_string("Vulkan: %s, driver version 0x%X", device.properties.deviceName,
                         device.properties.driverVersion);
}

static VkResult VKAPI_CALL create_device(VkPhysicalDevice physical_device, const VkDeviceCreateInfo *info,
                                         const VkAllocationCallbacks *allocator, VkDevice *device)
{
    toggle_hook();
    const VkResult result = IMPORTED(vulkan, vkCreateDevice)(physical_device, info, allocator, device);
    toggle_hook();
    if (result == VK_SUCCESS) {
        free(vulkan_driver);
        vulkan_driver = describe_vulkan_driver(physical_device);
    }
    return result;
}

void watch_backend(void)
{
    if (is_hooked)
        return;
    vulkan = LoadLibraryExW(L"winevulkan.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
    swapped_out = (struct jump){{0xFF, 0x25}, create_device};
    if (vulkan)
        toggle_hook();
}

/* A process has one default OpenGL driver, so a context of the runner's own gets the one that wined3d has. */
static char *describe_opengl_driver(HMODULE opengl)
{
    const PIXELFORMATDESCRIPTOR format = {
        .nSize = sizeof(format), .nVersion = 1, .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL};
    HWND window = CreateWindowW(L"static", L"", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL);
    HDC surface = GetDC(window);
    const bool ready = window && SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format);
    HGLRC context = ready ? IMPORTED(opengl, wglCreateContext)(surface) : NULL;
    char *description = NULL;
    if (context && IMPORTED(opengl, wglMakeCurrent)(surface, context))
        description = format_string("OpenGL: %s, %s", IMPORTED(opengl, glGetString)(GL_RENDERER),
                                    IMPORTED(opengl, glGetString)(GL_VERSION));
    if (context) {
        IMPORTED(opengl, wglMakeCurrent)(NULL, NULL);
        IMPORTED(opengl, wglDeleteContext)(context);
    }
    ReleaseDC(window, surface);
    DestroyWindow(window);
    return description;
}

char *describe_backend(void)
{
    if (is_hooked)
        toggle_hook();
    char *description = vulkan_driver;
    vulkan_driver = NULL;
    HMODULE opengl = GetModuleHandleW(L"opengl32.dll");
    if (!description && opengl && GetModuleHandleW(L"wined3d.dll"))
        description = describe_opengl_driver(opengl);
    return description;
}
