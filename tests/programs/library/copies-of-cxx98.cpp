// flags: -std=c++98
// C++98 has no moves, and its containers copy more often than C++11's do.
#include <cstdio>
#include <map>
#include <vector>

int copies;

struct Counted {
    Counted() {}
    Counted(const Counted&) { ++copies; }
};

int main() {
    std::vector<Counted> row(3);
    std::printf("%d\n", copies);
    std::map<int, Counted> table;
    table[1];
    std::printf("%d\n", copies);
    std::vector<std::vector<Counted> > rows;
    for (int count = 0; count < 3; ++count) rows.push_back(row);
    std::printf("%d\n", copies);
}
