#include <cstdio>
const char* label(int number) {
    char text[16]; // cause
    std::snprintf(text, sizeof text, "item %d", number);
    const char* result = text;
    return result;
}
int main() { std::printf("%s\n", label(3)); } // bug
