// A system header's declarations are parsed in the order in which they are needed, which must not show.
#include <cstdio>

#include "later-declarations-in-a-system-header.h"

template <class T> int sum(T object) { return object.first() + object.second(); }

int main() {
    lib::Handle<lib::Node> handle = {nullptr};
    lib::Tag* tag = nullptr;
    std::printf("%d %d %d\n", handle.is_derived, lib::Node().value, !tag);
    std::printf("%d %d %d %d\n", lib::describe(lib::Late()), lib::quarter(20), lib::Alias::value, sum(lib::Outer()));
}
