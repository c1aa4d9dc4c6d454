// An owner keeps its object if the shared_ptr that was to take it cannot be made.
#include <cstdlib>
#include <iostream>
#include <memory>

bool is_exhausted = false;

void *operator new(std::size_t size) { return is_exhausted ? throw std::bad_alloc() : std::malloc(size); }
void operator delete(void *block) noexcept { std::free(block); }

int main() {
    std::auto_ptr<int> owner(new int(4));
    is_exhausted = true;
    try {
        std::shared_ptr<int> shared(std::move(owner));
    } catch (const std::bad_alloc &) {
        is_exhausted = false;
        std::cout << *owner << '\n';
    }
}
