// An index that stands before its array is evaluated first, and a plain struct is copied only as the call is made.
#include <cstdio>

struct Small {
    int value;
};
struct Large {
    int value, rest[9];
};

int numbers[] = {10, 20, 30};
int index_of(int value) { return std::printf("index "), value; }
int* array() { return std::printf("array "), numbers; }

template <class T> int bump(T& object) { return ++object.value; }
template <class T> void show(int bumped, T copy) { std::printf("%d %d\n", bumped, copy.value); }
template <class T> void show(T copy, int bumped) { std::printf("%d %d\n", copy.value, bumped); }
template <class T> void through_reference(T& object) { show(bump(object), object); }

Small shared{7};

int main() {
    std::printf("%d\n", index_of(1)[array()]);

    Small small{1}, row[] = {{5}, {6}};
    Large large{1, {}};
    show(bump(small), small);
    show(small, bump(small));
    show(small.value = 50, small);
    show(bump(large), large);
    show(bump(shared), shared);
    show(bump(row[1]), row[1]);
    through_reference(large);
}
