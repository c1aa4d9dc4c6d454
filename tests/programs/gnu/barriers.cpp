#include <cstdio>
#include <string>

template <class T> void keep(const T& value) { asm volatile("" : : "r,m"(value) : "memory"); }
template <class T> void disturb(T& value) { asm volatile("" : "+m,r"(value) : : "memory"); }

int main() {
    std::string text = "kept";
    int sum = 0, cells[3] = {1, 2, 3};
    for (int i = 0; i < 10; i++) {
        keep(sum += i);
        disturb(sum);
        __asm__ __volatile__("" ::: "memory");
    }
    keep(text), disturb(text), keep(&cells), disturb(cells);
    long copy;
    asm("# only a comment" : "=r"(copy) : "0"(sum + 1L));
    asm("" : "+r"(copy));
    std::printf("%s %d %ld %d\n", text.c_str(), sum, copy, cells[2]);
}
