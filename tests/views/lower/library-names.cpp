// show: lower --no-unwinding --only main
// show: lower --no-unwinding --only main -stdlib=libstdc++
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
