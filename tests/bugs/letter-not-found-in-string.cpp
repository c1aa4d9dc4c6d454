#include <algorithm>
#include <string>
int main() {
    std::string word = "rhythm";
    auto vowel = std::find(word.begin(), word.end(), 'a');
    return *vowel; // bug
}
