// faulty: it divides by zero on purpose
// native only: a C compiler may assume that nothing divides by zero
// The processor's fault arrives as SIGFPE, whatever the type.
#include <csetjmp>
#include <csignal>
#include <cstdio>

sigjmp_buf recovery;

template <class T> void divide(T dividend, T divisor) {
    volatile T left = dividend, right = divisor;
    if (!sigsetjmp(recovery, 1)) std::printf("%ld\n", long(left / right));
    if (!sigsetjmp(recovery, 1)) std::printf("%ld\n", long(left % right));
}

int main() {
    std::signal(SIGFPE, [](int) { std::puts("fault"), siglongjmp(recovery, 1); });
    divide(7, 0), divide(7u, 0u), divide(7L, 0L), divide(7, 2);
}
