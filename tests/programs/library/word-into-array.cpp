// flags: -O2 -stdlib=libstdc++
// When it is optimised, libstdc++ asks the compiler how large the array is.
#include <iostream>
#include <sstream>

int main() {
    char word[8];
    std::istringstream text("two words");
    while (text >> word)
        std::cout << word << '\n';
}
