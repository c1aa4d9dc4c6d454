// Writing numbers and words to a string stream, and reading them back.
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>

unsigned next() {
    static unsigned long long state = 1;
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return state >> 33;
}

int main() {
    unsigned long long total = 0;
    for (int round = 0; round < 300; ++round) {
        std::stringstream text;
        for (int line = 0; line < 1000; ++line) text << std::setw(12) << next() << " item" << line << ' ' << line * 0.25 << '\n';
        unsigned number;
        std::string word;
        double fraction;
        while (text >> number >> word >> fraction) total += number + word.size() + static_cast<unsigned>(fraction);
    }
    std::cout << total << '\n';
}
