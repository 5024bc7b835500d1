/*
 * llvmpipe itself multisamples only at 4x. Here each sample has a layer of its own, drawn with the geometry
 * shifted so that the pixel centre falls where the sample is. Row 0 of a texture is the top, which turns
 * OpenGL's fill rule into Direct3D's top-left rule.
 */
#include "runner/device/raster.h"

#include "layer/platform/language.h"
#include "runner/device/program.h"

#include <math.h>
#include <stddef.h>

/*
 * OpenGL's viewport is this far from the target's centre on every side, so that shifted geometry is not
 * clipped. A power of two, so that scaling by it is exact.
 */
enum {
    GUARD_BAND = 8192
};

static const struct builtin_paint_vertex covering_triangle[] = {
    {.position = {-1, 1, 0, 1}}, {.position = {3, 1, 0, 1}}, {.position = {-1, -3, 0, 1}}};

/* Creates the one framebuffer, vertex array and vertex buffer, which stay bound to the OpenGL context. */
static void bind_objects(void)
{
    static GLuint framebuffer, vertex_array, vertex_buffer;
    if (framebuffer)
        return;
    glCreateFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glDrawBuffers(2, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});

    glCreateVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glCreateBuffers(1, &vertex_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer);
    glBindVertexBuffer(0, vertex_buffer, 0, sizeof(struct builtin_paint_vertex));
    const GLuint offsets[] = {offsetof(struct builtin_paint_vertex, position),
                              offsetof(struct builtin_paint_vertex, value)};
    for (GLuint i = 0; i < COUNT_OF(offsets); i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribFormat(i, 4, GL_FLOAT, GL_FALSE, offsets[i]);
        glVertexAttribBinding(i, 0);
    }

    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    glEnable(GL_SCISSOR_TEST);
}

static void set_enabled(GLenum capability, bool enabled)
{
    if (enabled)
        glEnable(capability);
    else
        glDisable(capability);
}

static const struct builtin_surface *target_surface(const struct builtin_draw *draw)
{
    return draw->target.surface ? draw->target.surface : draw->depth.surface;
}

struct span {
    GLint first, count;
};

static struct span visible_span(UINT size, float viewport_start, float viewport_size, LONG scissor_start,
                                LONG scissor_end)
{
    double end = fmax(0, fmin(size, fmin(floorf(viewport_start + viewport_size), scissor_end)));
    double start = fmin(end, fmax(0, fmax(floorf(viewport_start), scissor_start)));
    return (struct span){.first = (GLint)start, .count = (GLint)(end - start)};
}

/* OpenGL's viewport is the guard band, so its scissor clips to both Direct3D's viewport and its scissor. */
static void set_scissor(const struct builtin_draw *draw)
{
    const D3D11_VIEWPORT *viewport = &draw->viewport;
    const D3D11_RECT *scissor = &draw->scissor;
    struct span x = visible_span(target_surface(draw)->width, viewport->TopLeftX, viewport->Width,
                                 scissor->left, scissor->right);
    struct span y = visible_span(target_surface(draw)->height, viewport->TopLeftY, viewport->Height,
                                 scissor->top, scissor->bottom);
    glScissor(x.first, y.first, x.count, y.count);
}

static GLuint texture_of(struct builtin_image image)
{
    return image.surface ? builtin_surface_texture(image.surface) : 0;
}

static void set_state(const struct builtin_draw *draw)
{
    bind_objects();
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(draw->vertex_count * sizeof *draw->vertices), draw->vertices,
                 GL_STREAM_DRAW);
    set_scissor(draw);
    set_enabled(GL_CULL_FACE, draw->cull != D3D11_CULL_NONE);
    glCullFace(draw->cull == D3D11_CULL_FRONT ? GL_FRONT : GL_BACK);
    /* OpenGL judges the winding with row 0 at the bottom. */
    glFrontFace(draw->front_counterclockwise ? GL_CW : GL_CCW);
    set_enabled(GL_DEPTH_CLAMP, !draw->depth_clipped);
    glDepthRangef(draw->viewport.MinDepth, draw->viewport.MaxDepth);

    glBindTextureUnit(0, texture_of(draw->source));
    builtin_program_set_format("source_format", &draw->source.format);
}

static void draw_sample(const struct builtin_draw *draw, struct builtin_sample sample)
{
    GLint center_x = (GLint)target_surface(draw)->width / 2,
          center_y = (GLint)target_surface(draw)->height / 2;
    glViewport(center_x - GUARD_BAND, center_y - GUARD_BAND, 2 * GUARD_BAND, 2 * GUARD_BAND);

    float half_width = draw->viewport.Width / 2, half_height = draw->viewport.Height / 2;
    glUniform2f(builtin_program_uniform("scale"), half_width / GUARD_BAND, -half_height / GUARD_BAND);
    glUniform2f(builtin_program_uniform("offset"),
                (draw->viewport.TopLeftX + half_width - sample.x - (float)center_x) / GUARD_BAND,
                (draw->viewport.TopLeftY + half_height - sample.y - (float)center_y) / GUARD_BAND);

    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture_of(draw->target), 0,
                              (GLint)sample.layer);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, texture_of(draw->depth), 0,
                              (GLint)sample.layer);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)draw->vertex_count);
}

UINT64 builtin_raster_draw(const struct builtin_draw *draw, struct builtin_sample sample)
{
    builtin_mesa_enter();
    builtin_program_use_paint(draw->source.surface, draw->depth.surface, draw->blend.BlendEnable);
    set_state(draw);
    builtin_program_set_format("target_format", &draw->target.format);
    builtin_program_set_format("depth_format", &draw->depth.format);
    glUniform1ui(builtin_program_uniform("depth_passes"), draw->depth_function - D3D11_COMPARISON_NEVER);
    glUniform1i(builtin_program_uniform("depth_written"), draw->depth_written);
    glUniform1ui(builtin_program_uniform("write_mask"), draw->blend.RenderTargetWriteMask);
    glUniform2ui(builtin_program_uniform("source_blend"), draw->blend.SrcBlend, draw->blend.SrcBlendAlpha);
    glUniform2ui(builtin_program_uniform("target_blend"), draw->blend.DestBlend, draw->blend.DestBlendAlpha);

    GLuint query;
    GLuint64 passed;
    glGenQueries(1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    draw_sample(draw, sample);
    glEndQuery(GL_SAMPLES_PASSED);
    glGetQueryObjectui64v(query, GL_QUERY_RESULT, &passed);
    glDeleteQueries(1, &query);
    builtin_mesa_leave();
    return passed;
}

static struct builtin_draw cover(struct builtin_image target)
{
    return (struct builtin_draw){
        .vertices = covering_triangle,
        .vertex_count = COUNT_OF(covering_triangle),
        .target = target,
        .viewport = {.Width = (float)target.surface->width,
                     .Height = (float)target.surface->height,
                     .MaxDepth = 1},
        .scissor = {.right = (LONG)target.surface->width, .bottom = (LONG)target.surface->height},
        .cull = D3D11_CULL_NONE,
        .depth_clipped = true,
        .blend.RenderTargetWriteMask = D3D11_COLOR_WRITE_ENABLE_ALL,
    };
}

void builtin_raster_fill(struct builtin_image target, UINT layer, const float value[4])
{
    struct builtin_paint_vertex vertices[] = {covering_triangle[0], covering_triangle[1],
                                              covering_triangle[2]};
    memcpy(vertices[0].value, value, sizeof vertices[0].value);
    struct builtin_draw draw = cover(target);
    draw.vertices = vertices;
    builtin_raster_draw(&draw, (struct builtin_sample){.layer = layer});
}

static void set_size(const char *name, const struct builtin_surface *surface)
{
    glUniform3i(builtin_program_uniform(name), (GLint)surface->width, (GLint)surface->height,
                (GLint)surface->layers);
}

void builtin_raster_reduce(struct builtin_surface *target, struct builtin_image source)
{
    struct builtin_draw draw = cover((struct builtin_image){.surface = target});
    draw.source = source;
    target->is_unknown = source.surface->is_unknown;

    builtin_mesa_enter();
    builtin_program_use_reduce();
    set_state(&draw);
    set_size("source_size", source.surface);
    set_size("target_size", target);
    for (UINT layer = 0; layer < target->layers; layer++) {
        glUniform1i(builtin_program_uniform("target_layer"), (GLint)layer);
        draw_sample(&draw, (struct builtin_sample){.layer = layer});
    }
    builtin_mesa_leave();
}
