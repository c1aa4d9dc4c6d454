// flags: -std=c++20
// GCC 16's <format> declares the classic algorithms, and programs use them without <algorithm>.
#include <cstdio>
#include <format>

int main() {
    char text[] = "banana";
    *std::remove(text, text + 6, 'a') = 0;
    std::puts(std::find_if(text, text + 3, [](char letter) { return letter > 'b'; }));
}
