#include "search/eval/layers.h"

#define SIZE_VALUE(size, name) size,
#define SIZE_NAME(size, name) name,

/* In the table of tensors, a dimension that is one of the sizes is the complement of its number. */
#define FIXED(count) count,
#define SIZED(size) ~SIZE_##size,
#define TENSOR_ROW(name, kind, list, limit, spread, rate)                                          \
    {#name,                                                                                        \
     kind,                                                                                         \
     offsetof(Weights, name) / sizeof(int16_t),                                                    \
     1,                                                                                            \
     0,                                                                                            \
     {list},                                                                                       \
     (float)(limit),                                                                               \
     (float)(spread),                                                                              \
     (float)(rate)},

Shape shape_of_build(void) {
    return (Shape){{FOR_EACH_SIZE(SIZE_VALUE)}};
}

const char *shape_size_name(int size) {
    static const char *const names[SIZES] = {FOR_EACH_SIZE(SIZE_NAME)};
    return names[size];
}

Tensor shape_tensor(const Shape *shape, int index) {
    static const Tensor tensors[TENSORS] = {FOR_EACH_TENSOR(TENSOR_ROW, FIXED, SIZED)};
    Tensor tensor = tensors[index];
    for (; tensor.rank < MOST_DIMENSIONS && tensor.dimensions[tensor.rank]; tensor.rank++) {
        int *dimension = &tensor.dimensions[tensor.rank];
        *dimension = *dimension < 0 ? shape->sizes[~*dimension] : *dimension;
        tensor.count *= (size_t)*dimension;
    }
    return tensor;
}

size_t tensor_row_in(const Tensor *larger, const Tensor *smaller, size_t row) {
    size_t place = 0;
    size_t stride = 1;
    for (int axis = smaller->rank - 1; axis-- > 0;) {
        place += row % (size_t)smaller->dimensions[axis] * stride;
        row /= (size_t)smaller->dimensions[axis];
        stride *= (size_t)larger->dimensions[axis];
    }
    return place;
}
