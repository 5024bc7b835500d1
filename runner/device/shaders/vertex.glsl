#version 450

layout(location = 0) in vec4 position;
layout(location = 1) in vec4 vertex_value;
flat out vec4 value;

// From the clip space of the Direct3D viewport to that of the guard band.
uniform vec2 scale, offset;

void main()
{
    gl_Position = vec4(position.xy * scale + offset * position.w, position.zw);
    value = vertex_value;
}
