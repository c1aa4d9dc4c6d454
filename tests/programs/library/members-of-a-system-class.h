#pragma GCC system_header

namespace lib {

typedef long size;

struct Base {
    virtual ~Base() {}
    virtual int hook() const { return 1; }
    int plain() const { return 10; }
    int run() const { return hook() + plain(); }
    int pick(char) const { return 100; }
};

struct Derived : Base {
    int hook() const { return 2; }
    int plain() const { return 20; }
    using Base::pick;
    int pick(int) const { return 200; }
    int pick(double) const = delete;
    int width(size) const { return 8; }
    int width(int) const { return 4; }
    int size() const { return 3; }
    int outside() const;
    static void* operator new(decltype(sizeof 0) bytes) { return ++allocations, ::operator new(bytes); }
    static void operator delete(void* block) { ::operator delete(block); }
    static int allocations;

private:
    int secret() const { return 7; }
    typedef int hidden;
    friend struct Confidant;

public:
    typedef short shown;
};

int Derived::allocations = 0;
int Derived::outside() const { return secret() * 2; }

struct Confidant {
    int ask(const Derived& derived) const { return derived.secret(); }
};

template <class T>
struct Box {
    typedef T value;
    struct Cell {
        int read() const;
    };
    typedef Cell Alias;
    template <class U>
    using pointer = U*;
    int name() const { return 0; }
    template <class U>
    int convert(U) const { return 0; }
    int step(int) const { return 1; }
    auto step(long) const -> decltype(this->step(0) + 0.5) { return 2.5; }
    int operator[](int index) const { return index + 1; }
};

template <class T>
int Box<T>::Alias::read() const { return 5; }

}  // namespace lib
