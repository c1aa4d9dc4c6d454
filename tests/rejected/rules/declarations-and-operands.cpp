const char const *text = ""; // error
auto first = 1, second = 2.0; // error
auto count = 1, *address = &count, &same = count;
namespace library { void draw(int); struct Pen {}; }
using library::draw;
void draw(int) {} // error
struct Pen {};
using library::Pen; // error
bool positive(int *pointer) { return pointer > 0; } // error
void span(int from, int to = from); // error
struct Base { Base(); int size; void grow(int by = size); }; // error
struct Derived : Base { Derived() { Base::Base(); } }; // error
struct Table { int length; int cells[length]; }; // error
struct Row : Base { int cells[size]; }; // error
auto global = [&] { return count; }; // error
struct Grid { int n; static constexpr int Grid::*member = &Grid::n; int cells[((Grid *)0)->*member]; }; // error
