#include <cstdio>
#include <string>
int main() {
    const char* digits = std::to_string(42).c_str(); // cause
    std::puts(digits); // bug
}
