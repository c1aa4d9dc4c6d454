// The members of a system header's class are declared when they are needed, which must not show.
#include <cstdio>

#include "members-of-a-system-class.h"

template <> int lib::Box<char>::name() const { return 1; }
template <> template <> int lib::Box<int>::convert(char) const { return 2; }
template struct lib::Box<long>;

template <class T> constexpr bool hides(typename T::hidden*) { return false; }
template <class T> constexpr bool hides(...) { return true; }

int main() {
    lib::Derived* derived = new lib::Derived;
    std::printf("%d %d %d\n", derived->size(), derived->width(1L), derived->width(1));
    std::printf("%d %d %d %d\n", derived->run(), derived->plain(), derived->pick('a'), derived->pick(1));
    std::printf("%d %d %d\n", derived->outside(), lib::Confidant().ask(*derived), lib::Derived::allocations);
    std::printf("%d %zu\n", hides<lib::Derived>(nullptr), sizeof(lib::Derived::shown));
    delete derived;

    lib::Box<int> box;
    std::printf("%d %d %d %d\n", lib::Box<char>().name(), box.name(), box.convert('a'), box.convert(1));
    std::printf("%d %g %d\n", lib::Box<int>::Cell().read(), box.step(1L), box[1]);
    std::printf("%zu %zu\n", sizeof(lib::Box<char>::value), sizeof(lib::Box<char>::pointer<char>));
}
