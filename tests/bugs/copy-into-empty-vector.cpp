#include <algorithm>
#include <vector>
int main() {
    std::vector<int> from{1, 2, 3}, to;
    to.reserve(8);
    std::copy(from.begin(), from.end(), to.begin()); // bug
}
