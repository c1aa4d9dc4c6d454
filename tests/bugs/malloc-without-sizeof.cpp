#include <cstdlib>
int main() {
    int* values = (int*)std::malloc(10); // cause
    for (int i = 0; i < 10; i++) values[i] = i; // bug
    std::free(values);
}
