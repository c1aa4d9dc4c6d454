#include <string>
int main() {
    std::string word = "abc", reversed;
    for (int i = 0; i < 3; i++) reversed[2 - i] = word[i]; // bug
}
