#include <iostream>
#include <string>
int main() {
    std::string word = "level";
    for (std::size_t i = word.size() - 1; i >= 0; i--) std::cout << word[i]; // bug
}
