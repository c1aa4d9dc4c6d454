#include <algorithm>
#include <vector>
int main() {
    std::vector<int> marks(40, 7);
    std::sort(marks.begin(), marks.end(), [](int a, int b) { return a <= b; }); // bug
}
