// A static variable has room for the elements with which its flexible array is initialised.
#include <cstdio>
#include <type_traits>

struct Row { short size; int cells[]; };
struct Text { int length; char letters[]; };
struct Point { int x, y; };
struct Path { int count; Point points[]; };

int next() { static int count; return ++count; }
int sum(const Row &row) {
    int total = 0;
    for (int i = 0; i < row.size; ++i) total += row.cells[i];
    return total;
}

extern Row listed;
Row *early = &listed;
Row listed = {3, {10, 20, 30}}, computed = {2, next(), next()}, none = {0};
const Path path = {2, {{1, 2}, {3, 4}}};
extern Row listed;
static_assert(sizeof listed == sizeof(Row) && std::is_same_v<decltype(path), const Path>);

constexpr int triangle(int n) {
    int rows[n] = {};
    for (int i = 1; i < n; ++i) rows[i] = rows[i - 1] + i;
    return rows[n - 1];
}
static_assert(triangle(5) == 10);

int main() {
    static Text text = {5, "hello"};
    listed.cells[2] += 3;
    printf("%d %d %d %s %d %d\n", sum(*early), sum(computed), sum(none), text.letters, path.points[1].y, triangle(next()));
}
