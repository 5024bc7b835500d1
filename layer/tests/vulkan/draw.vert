#version 450
layout(set = 0, binding = 0) uniform Constants { vec4 shift; };
layout(set = 1, binding = 0) uniform Material { vec4 scale; };
layout(location = 0) in vec4 corner;

void main()
{
    gl_Position = corner * scale + shift;
}
