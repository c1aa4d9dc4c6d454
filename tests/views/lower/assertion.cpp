// show: lower
#include <cassert>

int first(const int* values, bool is_empty) {
    assert(values != nullptr);
    assert(!is_empty);
    return values[0];
}
