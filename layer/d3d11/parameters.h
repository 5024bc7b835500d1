/* Turn `name, type, type...` of the method list into a name, a parameter list and an argument list. */
#ifndef LAYER_D3D11_PARAMETERS_H
#define LAYER_D3D11_PARAMETERS_H

#define NAME_OF(...) FIRST_OF(__VA_ARGS__, unused)
#define FIRST_OF(first, ...) first
#define JOIN(left, right) JOIN_EXPANDED(left, right)
#define JOIN_EXPANDED(left, right) left##right

/* Both lists begin with a comma, unless they are empty. */
#define PARAMETERS_OF(...) EACH_TYPE(AS_PARAMETER, __VA_ARGS__)
#define ARGUMENTS_OF(...) EACH_TYPE(AS_ARGUMENT, __VA_ARGS__)
#define AS_PARAMETER(type, number) , type argument##number
#define AS_ARGUMENT(type, number) , argument##number

#define EACH_TYPE(as, ...)                                                                                   \
    JOIN(EACH_, TWELFTH_OF(__VA_ARGS__, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 0))(as, __VA_ARGS__)
#define TWELFTH_OF(a, b, c, d, e, f, g, h, i, j, k, twelfth, ...) twelfth
#define EACH_0(as, name)
#define EACH_1(as, name, type) as(type, 1)
#define EACH_2(as, name, type, ...) as(type, 2) EACH_1(as, name, __VA_ARGS__)
#define EACH_3(as, name, type, ...) as(type, 3) EACH_2(as, name, __VA_ARGS__)
#define EACH_4(as, name, type, ...) as(type, 4) EACH_3(as, name, __VA_ARGS__)
#define EACH_5(as, name, type, ...) as(type, 5) EACH_4(as, name, __VA_ARGS__)
#define EACH_6(as, name, type, ...) as(type, 6) EACH_5(as, name, __VA_ARGS__)
#define EACH_7(as, name, type, ...) as(type, 7) EACH_6(as, name, __VA_ARGS__)
#define EACH_8(as, name, type, ...) as(type, 8) EACH_7(as, name, __VA_ARGS__)
#define EACH_9(as, name, type, ...) as(type, 9) EACH_8(as, name, __VA_ARGS__)
#define EACH_10(as, name, type, ...) as(type, 10) EACH_9(as, name, __VA_ARGS__)

#endif
