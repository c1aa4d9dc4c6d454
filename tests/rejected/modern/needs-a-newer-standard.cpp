// flags: -std=c++20
#include <string>

bool has_vowel(const std::string& word) { return word.contains('a'); }  // error
