// A copy leaves its source alone, and a move may plunder it. std::move only asks for one.
// show: lower --no-unwinding --only main
#include <iostream>
#include <string>
#include <utility>

int main() {
    std::string draft = "a text that is too long for the small buffer";
    std::string copy = draft;
    std::string moved = std::move(draft);
    const std::string frozen = moved;
    copy = std::move(frozen);
    std::cout << copy << '\n';
}
