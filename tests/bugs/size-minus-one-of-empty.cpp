#include <vector>
bool isSorted(const std::vector<int>& values) {
    for (unsigned long i = 0; i < values.size() - 1; i++)
        if (values[i] > values[i + 1]) return false; // bug
    return true;
}
int main() { return isSorted({}); }
