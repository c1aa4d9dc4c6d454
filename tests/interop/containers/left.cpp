#include "shared.h"
#include <cstdio>

template <class Range, class Read> unsigned long digest(const Range& range, Read read) {
    unsigned long total = 0;
    for (const auto& element : range) total = total * 31 + read(element);
    return total;
}

int main() {
    std::shared_ptr<Store> store = make_store();
    grow(*store, 200);
    std::unique_ptr<Store> copy = copy_and_grow(store->shared_from_this());
    grow(*copy, 600);

    auto itself = [](int element) { return element; };
    auto mapped = [](const auto& element) { return element.second; };
    std::printf("%ld owner, %zu strings, %d\n", store.use_count(), copy->vector.size(), copy->function(1));
    std::printf("%lx %lx %lx %lx\n", digest(copy->bits, itself), digest(copy->deque, itself),
                digest(copy->list, itself), digest(copy->chain, itself));
    std::printf("%lx %lx %lx\n", digest(copy->map, mapped), digest(copy->by_name, mapped),
                digest(copy->by_number, mapped));
    std::printf("%d %s\n", std::any_cast<int>(copy->anything[4]),
                std::any_cast<std::string&>(copy->anything[5]).c_str());
    auto [letter, number] = as_tuple({7, 'x'});
    std::printf("%c %d %d %d\n", letter, number, as_optional(8)->second, as_optional('y').has_value());
}
