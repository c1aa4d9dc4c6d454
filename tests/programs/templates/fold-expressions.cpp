// Folds in all four forms, over arithmetic, assignment, member pointers and the comma.
#include <cstdio>

template <class... Ts> auto subtract_left(Ts... xs) { return (... - xs); }
template <class... Ts> auto subtract_right(Ts... xs) { return (xs - ...); }
template <class... Ts> auto from_hundred(Ts... xs) { return (100 - ... - xs); }
template <class... Ts> auto shifted(Ts... xs) { return (xs << ... << 1); }
template <class... Ts> bool all(Ts... xs) { return (... && xs); }
template <class... Ts> bool any(Ts... xs) { return (xs || ...); }
template <class T, class... Ts> void add_to(T &sum, Ts... xs) { (sum += ... += xs); }
template <class... Ts> void assign_all(int value, Ts &...xs) { (xs = ... = value); }
template <int... Ns> constexpr int squares = ((Ns * Ns) + ... + 0);
template <class T, class... Ts> constexpr bool all_larger = ((sizeof(Ts) > sizeof(T)) && ...);

struct Node {
    int value;
    Node *left = nullptr, *right = nullptr;
};
template <class... Steps> Node *walk(Node *root, Steps... steps) { return (root->*...->*steps); }

struct Out {
    Out &operator<<(int n) { return std::printf("[%d]", n), *this; }
    Out &operator<<(const char *text) { return std::printf("<%s>", text), *this; }
};
template <class... Ts> void print(const Ts &...xs) { (Out{} << ... << xs) << "end"; std::puts(""); }

template <class F, class... Ts> int first_match(F test, Ts... xs) {
    int index = 0;
    return ((test(xs) ? true : (++index, false)) || ...) ? index : -1;
}
template <class... Rows> struct Table {
    template <class... Columns> static int cells(Columns... columns) {
        return ((sizeof(Rows) * (columns + ...)) + ...);
    }
};

int main() {
    std::printf("%d %d %d %d %d\n", subtract_left(10, 3, 2), subtract_right(10, 3, 2), from_hundred(), from_hundred(1, 2), shifted(1, 2));
    std::printf("%d %d %d %d\n", all(), any(), all(1, 2.0, "x"), any(0, nullptr == nullptr));
    double sum = 0.5;
    add_to(sum, 1, 2.25f, 'a');
    int a, b;
    long c;
    assign_all(7, a, b, c);
    std::printf("%g %d %d %ld %d %d\n", sum, a, b, c, squares<1, 2, 3>, all_larger<char, int, short>);
    Node leaf{3}, middle{2, nullptr, &leaf}, root{1, &middle};
    std::printf("%d %d\n", walk(&root, &Node::left, &Node::right)->value, walk(&root)->value);
    print(1, "two", 3);
    print();
    std::printf("%d %d\n", first_match([](auto x) { return x > 2; }, 1, 2.0, 2.5f, 9), Table<char, int>::cells(1, 2, 3));
}
