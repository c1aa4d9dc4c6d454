// show: lower --no-unwinding --only main --only either
// show: lower --no-unwinding --only main --only either -stdlib=libstdc++
// The names are the same whichever headers are used.
#include <map>
#include <string>
#include <vector>

int main() {
    std::map<std::string, int> stock;
    std::vector<int> counts;
    for (auto& [name, count] : stock) counts.push_back(count);
    return counts.size();
}

// Nothing is left of the allocators, though only one of them is built.
std::string either(bool first) { return first ? std::string("one") : std::string("other"); }
