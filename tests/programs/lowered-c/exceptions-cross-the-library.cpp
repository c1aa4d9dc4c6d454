// Exceptions that start in libstdc++.so, pass through it, and are caught in it.
#include <cstdio>
#include <exception>
#include <ostream>
#include <stdexcept>
#include <string>
#include <vector>

struct Noisy {
    const char* name;
    ~Noisy() { std::printf("~%s, %d in flight\n", name, std::uncaught_exceptions()); }
};

struct Broken : std::streambuf {
    int overflow(int) override {
        Noisy noisy{"overflow"};
        throw std::runtime_error("disk full");
    }
};

void parse(const char* text) {
    Noisy noisy{"parse"};
    try {
        std::stoi(text);
    } catch (const std::invalid_argument&) {
        std::throw_with_nested(std::runtime_error("no number"));
    }
}

int main() {
    Broken broken;
    std::ostream out(&broken);
    out << "text";
    std::printf("the stream caught it: %d\n", out.bad());

    try {
        parse("x");
    } catch (const std::exception& outer) {
        try {
            std::rethrow_if_nested(outer);
        } catch (const std::logic_error& inner) {
            std::printf("%s, because of %s\n", outer.what(), inner.what());
        }
    }

    for (int round = 0; round < 2; ++round) {
        try {
            Noisy noisy{"round"};
            std::vector<int>().at(round);
        } catch (const std::out_of_range&) {
            continue;
        }
    }
}
