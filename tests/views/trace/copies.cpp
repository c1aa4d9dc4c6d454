// show: run --trace
// show: run --trace=Point,Pointer
#include <utility>
#include <vector>

struct Name {
    Name() {}
    Name(const Name&) {}
    Name(Name&&) noexcept {}
    Name& operator=(const Name&) { return *this; }
    ~Name() {}
};
struct Point { int x, y; };
struct Person { Name names[2]; Point home; };

Name named() { Name local; return local; }
Name unnamed() { return named(); }
Point origin() { return {0, 0}; }
void take(Name) {}

int main() {
    Name first = unnamed();
    take(first);
    Name second = std::move(first);
    first = second;
    Point point = origin();
    Person ada;
    ada.home = point;
    Person twin = ada;
    std::vector<Name> list(1);
    list.push_back(Name());
}
