#include <algorithm>
#include <vector>
int main() {
    std::vector<int> scores;
    return *std::max_element(scores.begin(), scores.end()); // bug
}
