// What braces mean: aggregates, elision, designators, initializer lists and their ranking.
#include <cstdio>
#include <initializer_list>

struct Point { int x = -1, y = x * 2; };
struct Label { const char *text; };
struct Marker : Point, Label { char code[4]; Point corners[2]; };
union Number { int whole; float real; };
enum class Byte : unsigned char {};

struct List {
    List() { std::puts("default"); }
    List(int, int) { std::puts("two ints"); }
    List(const char *, int) { std::puts("text and int"); }
    List(std::initializer_list<long> items) { std::printf("%zu longs\n", items.size()); }
};
struct Matrix {
    int sum = 0;
    Matrix(std::initializer_list<std::initializer_list<int>> rows) { for (auto row : rows) for (int n : row) sum = sum * 10 + n; }
    int operator[](Point at) const { return at.x + at.y; }
};
struct Loud {
    int id;
    Loud(int id) : id(id) { std::printf("+%d ", id); }
    ~Loud() { std::printf("-%d ", id); }
};
struct Keeper { const Loud &kept; int extra; };

int pick(int) { return 1; }
int pick(std::initializer_list<int>) { return 2; }
int shape(const int (&)[2]) { return 2; }
int shape(const int (&)[3]) { return 3; }
int next() { static int n; return ++n; }
Point origin(Point start = {}) { return {start.y}; }
template <class T, class... Args> T make(Args... args) { return T{args...}; }

int main() {
    Marker full{{1, 2}, {"full"}, "abc", {{3}, {}}}, elided = {1, 2, "elided", 'x', 0, 0, 0, 5, 6, 7};
    for (const Marker &m : {full, elided})
        std::printf("%d %s %s %d %d %d\n", m.y, m.text, m.code, m.corners[0].y, m.corners[1].x, m.corners[1].y);
    Point named{.y = 9};
    Number number{.real = 1.5f};
    int grid[][3] = {1, 2, 3, {4}, 5};
    std::printf("%d %d %g %zu %d %d\n", named.x, named.y, number.real, sizeof grid, grid[2][0], int(Byte{200}));
    List a{}, b{1, 2}, c(1, 2), d{"x", 2}, e({}), f = {{1}, {}, 3};
    Matrix matrix{{1, 2}, {}, {next(), next(), next()}};
    std::printf("%d %d %d %d %d %d\n", matrix.sum, matrix[{4}], pick({1}), shape({1, 2}), shape({1, 2, 3}), origin().y);
    {
        std::initializer_list<Loud> louds = {1, 2};
        Keeper keeper{3, 4};
        std::printf("| ");
    }
    int *numbers = new int[next()]{7, 8};
    std::printf("\n%d %d %d %g\n", numbers[1], numbers[3], make<Point>(5).y, make<double>());
    delete[] numbers;
    named = {};
    std::printf("%d\n", named.y);
}
