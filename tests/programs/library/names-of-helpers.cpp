// The names that the library uses inside neither hide a program's nor compete with them.
#include <algorithm>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <string>

struct tree {
    int height = 3;
};
int place(int row) { return row + 1; }

struct Index : std::map<int, int> {
    tree own;
    int next() { return place(own.height); }
};

struct Sized {
    int size_ = 7;
};
struct Label : std::string, Sized {
    int width() const { return size_; }
};

template <class Container> const char* resolve(const Container&, long) { return "mine"; }
template <class T> bool operator!=(const T& a, const T& b) { return !(a == b); }
void greet(std::string_view name) { std::cout << name << '\n'; }

int main() {
    Index index;
    std::cout << index.next() << Label().width() << Label().size_ << resolve(index, 1) << '\n';
    invoke(greet, std::string_view("found in std"));

    std::list<int> numbers{1, 2, 3};
    std::cout << (numbers.rbegin() != numbers.rend());
    std::cout << distance(numbers.begin(), find(numbers.begin(), numbers.end(), 3)) << *next(numbers.begin()) << '\n';
}
