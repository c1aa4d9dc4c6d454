#include <memory>
int main() {
    int* count = new int(0); // cause
    std::shared_ptr<int> first(count);
    std::shared_ptr<int> second(count);
} // bug
