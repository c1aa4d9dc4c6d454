// Friends of and by templates: hidden, bound, unbound, and whole families.
#include <cstdio>

template <class T> class Cell;
template <class T> T peek(const Cell<T> &);
template <class T> bool operator<(const Cell<T> &, const Cell<T> &);
template <class T> struct Auditor { static int audit(const Cell<T> &); template <class U> static int cross(const Cell<U> &); };

template <class T> class Cell {
    T value;
    static inline int made = 0;
    template <class> friend class Cell;
    friend T peek<>(const Cell &);
    friend bool operator< <T>(const Cell &, const Cell &);
    friend struct Auditor<T>;
    template <class U> friend void reset(Cell<U> &);
    friend Cell operator+(Cell a, Cell b) { return a.value + b.value; }
    template <class U> friend auto scale(const Cell &cell, U factor) { return cell.value * factor; }
    friend void never_used(Cell cell) { cell.value.missing(); }

public:
    Cell(T value) : value(value) { ++made; }
    template <class U> explicit Cell(const Cell<U> &other) : value(T(other.value)) { made += Cell<U>::made; }
};
template <class T> T peek(const Cell<T> &cell) { return cell.value; }
template <class T> bool operator<(const Cell<T> &a, const Cell<T> &b) { return a.value < b.value; }
template <class U> void reset(Cell<U> &cell) { cell.value = U(); }
template <class T> int Auditor<T>::audit(const Cell<T> &) { return Cell<T>::made; }

template <class Owner> class Key {
    friend Owner;
    Key() {}
};
struct Door { void open(Key<struct Janitor>) { std::puts("opened"); } };
struct Janitor { void work(Door &door) { door.open({}); } };

template <class Derived> struct Ordered {
    friend bool operator>(const Derived &a, const Derived &b) { return b < a; }
    friend bool operator>=(const Derived &a, const Derived &b) { return !(a < b); }
};
namespace shop {
class Price : Ordered<Price> {
    int cents;
    template <class T> friend struct Discount;
public:
    Price(int cents) : cents(cents) {}
    bool operator<(const Price &other) const { return cents < other.cents; }
};
template <class T> struct Discount { static int of(Price price) { return price.cents / sizeof(T); } };
}

int main() {
    Cell<double> a = 2.5;
    Cell<int> b(a + 1.0), c = 4;
    std::printf("%d %g %d %g\n", peek(b), peek(1.0 + a), b < c, scale(c, 0.5));
    reset(c);
    std::printf("%d %d %d\n", peek(c), Auditor<int>::audit(c), Auditor<double>::audit(a));
    Door door;
    Janitor().work(door);
    shop::Price price = 100;
    std::printf("%d %d %d\n", price > 99, 99 >= price, shop::Discount<int>::of(price));
}
