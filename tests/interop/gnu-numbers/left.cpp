#include <cstdarg>
#include <cstdlib>

#include "shared.h"

template <class T> T Calls<T>::second(int, T, double, T chosen, long check) {
    if (check != 7) std::abort();
    return chosen;
}

template <class T> T Calls<T>::crowded(double, double, double, double, double, double, double, int, T, T chosen, double check) {
    if (check != 7) std::abort();
    return chosen;
}

template <class T> T Calls<T>::variadic(int first, ...) {
    va_list list;
    va_start(list, first);
    va_arg(list, double);
    T chosen = va_arg(list, T);
    va_end(list);
    return chosen;
}

#define DEFINE(...) template struct Calls<__VA_ARGS__>;
EACH_TYPE(DEFINE)
