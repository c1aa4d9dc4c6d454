#include <vector>
int average(const std::vector<int>& marks) {
    int sum = 0;
    for (int mark : marks) sum += mark;
    return sum / marks.size(); // bug
}
int main() { return average({}); }
