#include <vector>
int main() {
    std::vector<int> numbers{1, 2, 3, 4, 5};
    for (auto it = numbers.begin(); it != numbers.end(); ++it) // bug
        if (*it == 2) numbers.erase(it); // cause
}
