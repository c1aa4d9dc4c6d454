// Appending to, searching, cutting and comparing strings.
#include <cstdio>
#include <string>

unsigned next() {
    static unsigned long long state = 1;
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return state >> 33;
}

int main() {
    unsigned long long total = 0;
    for (int round = 0; round < 6000; ++round) {
        std::string text, last;
        for (int index = 0; index < 2000; ++index) text += next() % 7 ? static_cast<char>('a' + next() % 26) : ' ';
        for (std::size_t start = 0, end; (end = text.find(' ', start)) != std::string::npos; start = end + 1) {
            std::string word = text.substr(start, end - start) + "!";
            total += word < last ? word.size() : word[0];
            last = word;
        }
    }
    std::printf("%llu\n", total);
}
