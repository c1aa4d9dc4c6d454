// A floating value passes from one loop straight into the next, by either of two exits.
#include <cstdio>

[[gnu::noinline]] void evaluate(double* terms, int count, int degree) {
    double x = 1, y = 0;
    int i = 0;
first:
    x = x * terms[i] + 1;
    if (x > 100) goto second;
    terms[i] = 2;
    if (++i >= count) goto second;
    goto first;
second:
    y = y * x + terms[degree];
    if (--degree > 0) goto second;
    std::printf("%g\n", y);
}

int main() {
    double terms[] = {1, 2, 3, 4, 5};
    evaluate(terms, 5, 3);
    evaluate(terms, 2, 4);
}
