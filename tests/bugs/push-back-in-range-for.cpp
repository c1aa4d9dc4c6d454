#include <vector>
int main() {
    std::vector<int> numbers{1, 2, 3};
    for (int number : numbers) // bug
        numbers.push_back(number * 2); // cause
}
