// Defining C's variadic functions, with every class of argument and more of them than fit in registers.
#include <cstdarg>
#include <cstdio>

struct Pair { long a; double b; };
struct Large { int items[8]; };

void vdescribe(const char *format, va_list list) {
    for (; *format; ++format) switch (*format) {
        case 'i': std::printf("%d ", va_arg(list, int)); break;
        case 'l': std::printf("%ld ", va_arg(list, long)); break;
        case 'd': std::printf("%g ", va_arg(list, double)); break;
        case 'L': std::printf("%Lg ", va_arg(list, long double)); break;
        case 's': std::printf("%s ", va_arg(list, const char *)); break;
        case 'P': { Pair pair = va_arg(list, Pair); std::printf("(%ld %g) ", pair.a, pair.b); break; }
        case 'B': std::printf("[%d] ", va_arg(list, Large).items[7]); break;
    }
    std::puts("");
}
void describe(const char *format, ...) {
    va_list list, again;
    va_start(list, format);
    va_copy(again, list);
    vdescribe(format, list);
    vdescribe(format, again);
    va_end(again);
    va_end(list);
}
struct Logger {
    char line[64];
    __attribute__((format(printf, 2, 3))) virtual int log(const char *format...) {
        std::va_list list;
        va_start(list, format);
        int length = std::vsnprintf(line, sizeof line, format, list);
        va_end(list);
        return length;
    }
};
template <class T> T sum(int count, ...) {
    va_list list;
    va_start(list, count);
    T total{};
    while (count--) total += va_arg(list, T);
    va_end(list);
    return total;
}
template <class... Ts> double sum_all(Ts... xs) { return sum<double>(sizeof...(xs), float(xs)...); }

int main() {
    enum Small : char { seven = 7 };
    describe("iiiids", 'a', short(-2), true, seven, 1.5f, "text");
    describe("PLBPlPPPP", Pair{1, 2}, 3.5L, Large{{0, 0, 0, 0, 0, 0, 0, 8}}, Pair{3, 4}, 5L, Pair{6, 7}, Pair{8, 9}, Pair{10, 11}, Pair{12, 13});
    Logger logger;
    int length = logger.log("%s-%05.1f-%c", "id", 3.14159, 'z');
    std::printf("%d %s\n", length, logger.line);
    std::printf("%g %ld\n", sum_all(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11.5), sum<long>(8, 1L, 2L, 3L, 4L, 5L, 6L, 7L, 8L));
}
