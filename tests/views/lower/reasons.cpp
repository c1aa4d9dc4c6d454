// show: lower --no-unwinding --only calls --only results --only copies --only pass
#include <utility>

struct Shape { virtual ~Shape(); virtual int area() const; virtual int edges() const; };
struct Old { Old(); Old(const Old&); };
struct Text { Text(const char*); Text(const Text&); Text(Text&&); };

void calls(const Shape& shape) {
    shape.area();
    shape.edges();
    shape.edges();
}

namespace results {
Text parameter(Text text) { return text; }
Text inner() { { Text text("a"); return text; } }
Text chosen(bool first) { Text left("l"), right("r"); return first ? left : right; }
Text kept(const Text& text) { return text; }
}

void read(const Text&);
template <class T> void pass(T&&) {}

void copies(Old& old, Text& text, const int limit) {
    Old second = std::move(old);
    read(std::move(text));
    int count = 0;
    pass(count);
    pass(limit);
    pass(1);
    int table[2] = {1, 2};
    for (int cell : table) count += cell;
}
