/*
 * What the Khronos validation layer adds to the Vulkan calls that are like those of windows/draw_benchmark.c,
 * timed in the same way. A new dynamic offset stands for Map and Unmap, and a descriptor set for the view.
 * The pipeline has no image and no attachment, which spares the validation layer some work.
 *
 * Usage: benchmark DRAW.SPV
 */
#include "layer/platform/language.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <vulkan/vulkan.h>

enum {
    BATCH = 256,
    ROUNDS = 200,
    MATERIALS = 64,
    BLOCK = 256 /* The largest alignment that a uniform buffer can need. */
};

#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name
#define REQUIRE(call) require(call, #call)

struct side {
    VkInstance instance;
    VkDevice device;
    VkBuffer buffer;
    VkPipelineLayout layout;
    VkDescriptorSet sets[MATERIALS];
    VkRenderPass pass;
    VkFramebuffer framebuffer;
    VkPipeline pipeline;
    VkCommandPool pool;
    VkCommandBuffer commands;
};

static void require(VkResult result, const char *call)
{
    if (result == VK_SUCCESS)
        return;
    fprintf(stderr, "%s gave %d\n", call, result);
    exit(2);
}

/* An invalid call would make the validation layer look slower than it is. */
static VkBool32 stop_at_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                VkDebugUtilsMessageTypeFlagsEXT types,
                                const VkDebugUtilsMessengerCallbackDataEXT *data, void *user)
{
    (void)severity, (void)types, (void)user;
    fprintf(stderr, "%s\n", data->pMessage);
    exit(2);
}

static void create_device(struct side *side, bool validates)
{
    const char *layer = "VK_LAYER_KHRONOS_validation", *extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    const VkInstanceCreateInfo instance = {TYPE(INSTANCE_CREATE_INFO), .enabledLayerCount = validates, &layer,
                                           1, &extension};
    REQUIRE(vkCreateInstance(&instance, NULL, &side->instance));
    const VkDebugUtilsMessengerCreateInfoEXT listener = {
        TYPE(DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT),
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT, stop_at_message};
    const PFN_vkCreateDebugUtilsMessengerEXT listen =
        (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(side->instance,
                                                                  "vkCreateDebugUtilsMessengerEXT");
    VkDebugUtilsMessengerEXT messenger;
    REQUIRE(listen(side->instance, &listener, NULL, &messenger));

    VkPhysicalDevice adapter;
    uint32_t count = 1;
    REQUIRE(vkEnumeratePhysicalDevices(side->instance, &count, &adapter) < 0 || !count ? VK_ERROR_UNKNOWN
                                                                                       : VK_SUCCESS);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue = {TYPE(DEVICE_QUEUE_CREATE_INFO), .queueCount = 1, &priority};
    const VkDeviceCreateInfo device = {TYPE(DEVICE_CREATE_INFO), .queueCreateInfoCount = 1, &queue};
    REQUIRE(vkCreateDevice(adapter, &device, NULL, &side->device));

    const VkCommandPoolCreateInfo pool = {TYPE(COMMAND_POOL_CREATE_INFO)};
    REQUIRE(vkCreateCommandPool(side->device, &pool, NULL, &side->pool));
    const VkCommandBufferAllocateInfo commands = {TYPE(COMMAND_BUFFER_ALLOCATE_INFO),
                                                  .commandPool = side->pool, .commandBufferCount = 1};
    REQUIRE(vkAllocateCommandBuffers(side->device, &commands, &side->commands));
}

/* One buffer holds the constants, vertices and indices. */
static void create_buffer(struct side *side)
{
    const VkBufferCreateInfo buffer = {TYPE(BUFFER_CREATE_INFO), .size = (VkDeviceSize)MATERIALS * BLOCK,
                                       VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                           VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                                           VK_BUFFER_USAGE_INDEX_BUFFER_BIT};
    REQUIRE(vkCreateBuffer(side->device, &buffer, NULL, &side->buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(side->device, side->buffer, &needs);
    const VkMemoryAllocateInfo allocation = {TYPE(MEMORY_ALLOCATE_INFO), .allocationSize = needs.size,
                                             dc_lowest_bit(needs.memoryTypeBits)};
    VkDeviceMemory memory;
    REQUIRE(vkAllocateMemory(side->device, &allocation, NULL, &memory));
    REQUIRE(vkBindBufferMemory(side->device, side->buffer, memory, 0));
}

static void create_descriptor_sets(struct side *side)
{
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
    const VkDescriptorSetLayoutBinding binding = {0, type, 1, VK_SHADER_STAGE_VERTEX_BIT, NULL};
    const VkDescriptorSetLayoutCreateInfo set = {TYPE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO), .bindingCount = 1,
                                                 &binding};
    VkDescriptorSetLayout layouts[2];
    REQUIRE(vkCreateDescriptorSetLayout(side->device, &set, NULL, &layouts[0]));
    layouts[1] = layouts[0];
    const VkPipelineLayoutCreateInfo layout = {TYPE(PIPELINE_LAYOUT_CREATE_INFO), .setLayoutCount = 2,
                                               layouts};
    REQUIRE(vkCreatePipelineLayout(side->device, &layout, NULL, &side->layout));

    const VkDescriptorPoolSize size = {type, MATERIALS};
    const VkDescriptorPoolCreateInfo pool = {TYPE(DESCRIPTOR_POOL_CREATE_INFO), .maxSets = MATERIALS, 1,
                                             &size};
    VkDescriptorSetAllocateInfo allocation = {TYPE(DESCRIPTOR_SET_ALLOCATE_INFO), .descriptorSetCount = 1,
                                              layouts};
    REQUIRE(vkCreateDescriptorPool(side->device, &pool, NULL, &allocation.descriptorPool));
    for (unsigned i = 0; i < MATERIALS; i++) {
        REQUIRE(vkAllocateDescriptorSets(side->device, &allocation, &side->sets[i]));
        const VkDescriptorBufferInfo range = {side->buffer, 0, BLOCK};
        const VkWriteDescriptorSet write = {TYPE(WRITE_DESCRIPTOR_SET), .dstSet = side->sets[i],
                                            .descriptorCount = 1, type, .pBufferInfo = &range};
        vkUpdateDescriptorSets(side->device, 1, &write, 0, NULL);
    }
}

static VkShaderModule load_shader(VkDevice device, const char *path)
{
    static uint32_t words[4096];
    FILE *file = fopen(path, "rb");
    require(file ? VK_SUCCESS : VK_ERROR_UNKNOWN, path);
    const VkShaderModuleCreateInfo code = {TYPE(SHADER_MODULE_CREATE_INFO),
                                           .codeSize = fread(words, 1, sizeof(words), file), words};
    fclose(file);
    VkShaderModule module;
    REQUIRE(vkCreateShaderModule(device, &code, NULL, &module));
    return module;
}

static void create_pipeline(struct side *side, const char *shader_path)
{
    const VkSubpassDescription subpass = {0};
    const VkRenderPassCreateInfo pass = {TYPE(RENDER_PASS_CREATE_INFO), .subpassCount = 1, &subpass};
    REQUIRE(vkCreateRenderPass(side->device, &pass, NULL, &side->pass));
    const VkFramebufferCreateInfo framebuffer = {TYPE(FRAMEBUFFER_CREATE_INFO), .renderPass = side->pass,
                                                 .width = 1, 1, 1};
    REQUIRE(vkCreateFramebuffer(side->device, &framebuffer, NULL, &side->framebuffer));

    const VkPipelineShaderStageCreateInfo stage = {TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO),
                                                   .stage = VK_SHADER_STAGE_VERTEX_BIT,
                                                   load_shader(side->device, shader_path), "main"};
    const VkVertexInputBindingDescription binding = {.stride = 2 * sizeof(float)};
    const VkVertexInputAttributeDescription corner = {.format = VK_FORMAT_R32G32_SFLOAT};
    const VkPipelineVertexInputStateCreateInfo input = {TYPE(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO),
                                                        .vertexBindingDescriptionCount = 1, &binding, 1,
                                                        &corner};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {TYPE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO),
                                                             .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineRasterizationStateCreateInfo rasterizer = {
        TYPE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO), .rasterizerDiscardEnable = VK_TRUE, .lineWidth = 1};
    const VkGraphicsPipelineCreateInfo pipeline = {
        TYPE(GRAPHICS_PIPELINE_CREATE_INFO), .stageCount = 1,        &stage,    &input, &assembly,
        .pRasterizationState = &rasterizer,  .layout = side->layout, side->pass};
    REQUIRE(vkCreateGraphicsPipelines(side->device, VK_NULL_HANDLE, 1, &pipeline, NULL, &side->pipeline));
}

static void draw_again(const struct side *side, unsigned number)
{
    (void)number;
    vkCmdDrawIndexed(side->commands, 3, 1, 0, 0, 0);
}

static void change_and_draw(const struct side *side, unsigned number)
{
    const VkPipelineBindPoint graphics = VK_PIPELINE_BIND_POINT_GRAPHICS;
    const uint32_t offset = number % MATERIALS * BLOCK, zero = 0;
    const VkDeviceSize vertex_offset = offset;
    vkCmdBindDescriptorSets(side->commands, graphics, side->layout, 0, 1, side->sets, 1, &offset);
    vkCmdBindDescriptorSets(side->commands, graphics, side->layout, 1, 1, &side->sets[number % MATERIALS], 1,
                            &zero);
    vkCmdBindVertexBuffers(side->commands, 0, 1, &side->buffer, &vertex_offset);
    draw_again(side, number);
}

static double now(void)
{
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return 1e9 * (double)(time.tv_sec % 100000) + (double)time.tv_nsec;
}

static double time_batch(const struct side *side, void (*draw)(const struct side *side, unsigned number))
{
    const VkCommandBufferBeginInfo begin = {TYPE(COMMAND_BUFFER_BEGIN_INFO)};
    const VkRenderPassBeginInfo pass = {TYPE(RENDER_PASS_BEGIN_INFO), .renderPass = side->pass,
                                        side->framebuffer, .renderArea.extent = {1, 1}};
    REQUIRE(vkResetCommandPool(side->device, side->pool, 0));
    REQUIRE(vkBeginCommandBuffer(side->commands, &begin));
    vkCmdBeginRenderPass(side->commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdBindPipeline(side->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, side->pipeline);
    vkCmdBindIndexBuffer(side->commands, side->buffer, 0, VK_INDEX_TYPE_UINT32);
    change_and_draw(side, 0);

    const double start = now();
    for (unsigned i = 1; i <= BATCH; i++)
        draw(side, i);
    const double each = (now() - start) / BATCH;

    vkCmdEndRenderPass(side->commands);
    REQUIRE(vkEndCommandBuffer(side->commands));
    return each;
}

static void print_row(const char *name, const struct side sides[2],
                      void (*draw)(const struct side *side, unsigned number))
{
    double fastest[2] = {INFINITY, INFINITY};
    for (unsigned turn = 0; turn < 2 * ROUNDS; turn++)
        fastest[turn % 2] = fmin(fastest[turn % 2], time_batch(&sides[turn % 2], draw));
    const double added = fastest[1] - fastest[0];
    printf("%-42s %12.1f %12.1f %+10.1f %+7.1f%%\n", name, fastest[0], fastest[1], added,
           100 * added / fastest[0]);
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    static struct side sides[2];
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        create_device(&sides[i], i == 1);
        create_buffer(&sides[i]);
        create_descriptor_sets(&sides[i]);
        create_pipeline(&sides[i], argv[1]);
    }
    printf("the Vulkan validation layer, on like calls:\n");
    print_row("  bind three objects and draw", sides, change_and_draw);
    print_row("  draw with nothing changed", sides, draw_again);
    return 0;
}
