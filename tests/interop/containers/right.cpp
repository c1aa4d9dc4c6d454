#include "shared.h"

std::shared_ptr<Store> make_store() {
    auto store = std::make_shared<Store>();
    grow(*store, 0);
    return store;
}

std::unique_ptr<Store> copy_and_grow(std::shared_ptr<Store> store) {
    auto copy = std::make_unique<Store>(*store);
    grow(*copy, 400);
    return copy;
}

std::tuple<char, int> as_tuple(std::pair<int, char> both) { return {both.second, both.first}; }

std::optional<std::pair<int, int>> as_optional(std::variant<char, int> either) {
    if (int* number = std::get_if<int>(&either)) return std::pair(*number, -*number);
    return std::nullopt;
}
