#include <vector>
int main() {
    std::vector<int> laps{61, 59, 64};
    laps.reserve(8);
    auto second = laps.begin() + 1;
    return second[2]; // bug
}
