// Assignments, conditionals and commas are lvalues, of bit-fields too.
#include <cstdio>

struct Flags { unsigned low : 3; int signed_part : 5; bool on : 1; unsigned long wide : 40; };
struct Point { int x, y; };
struct Self { int first; int second = first + 1; Self* me = this; };
struct Nested { Self inner; int after = inner.second * 2; };
union Either { char small; long large; };

int calls;
int& counted(int& n) { ++calls; return n; }
Point origin() { ++calls; return {7, 8}; }

int main(int argc, char**) {
    Flags a = {9 - 8, -3, true, 1}, b = {};
    a.low = 12 + argc;
    b.low += argc == 1 ? a.low : b.low;
    std::printf("%u %u %d\n", a.low, b.low, a.signed_part = 17 + argc);
    ++(a.wide = 0xffffffffff);
    (b.signed_part = 15)++;
    std::printf("%lu %d\n", (unsigned long)a.wide, b.signed_part);

    int n = 1, m = 2;
    ++++counted(n);
    (counted(n) += 4) *= 2;
    (calls++, m) = 9;
    int& r = (n > m ? n : m) -= 3;
    std::printf("%d %d %d %d\n", n, m, calls, &r == &n);

    Point p, q;
    p = q = origin();
    (p = Point{1, 2}).y = q.y + origin().x;
    p = {p.y, p.x};
    std::printf("%d %d %d\n", p.x, p.y, calls);

    Nested nested{{4}};
    std::printf("%d %d %d\n", nested.inner.second, nested.after, nested.inner.me == &nested.inner);
    Point mirrored = {3, mirrored.x + 1};
    void* own = &own;
    Either either = {};
    char text[8] = "ab";
    wchar_t wide[4] = L"x";
    int grid[2][3] = {{argc, counted(m)}, {4}};
    std::printf("%d %d %d %d %d %d\n", mirrored.y, own == &own, either.small, text[7], wide[3], grid[0][1] + grid[1][2]);

    int* cursor = grid[1] + 2;
    unsigned back = 2;
    cursor -= back;
    std::printf("%d %d\n", *cursor, *(cursor - back));
    char narrow = 100;
    narrow *= 2.5 / 2;
    bool flag = false;
    flag += 2;
    std::printf("%d %d\n", narrow, flag);
}
