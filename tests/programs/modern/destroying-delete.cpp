// flags: -std=c++20
// An 'operator delete' that gets the object alive, and destroys it itself.
#include <cstdio>
#include <new>

struct Padding {
    virtual void first() {}
    long unused = 0;
};
struct Base {
    int id = 7;
    virtual ~Base() { std::puts("~Base"); }
    void operator delete(Base *base, std::destroying_delete_t, std::size_t size) {
        std::printf("deleting %d of %zu\n", base->id, size);
        void *storage = dynamic_cast<void *>(base);
        base->~Base();
        ::operator delete(storage);
    }
    void operator delete(void *storage) {
        std::puts("undone");
        ::operator delete(storage);
    }
};
struct Derived : Padding, Base {
    Derived(bool fails) { fails ? throw 1 : 0; }
    ~Derived() { std::puts("~Derived"); }
};
struct Kept {
    ~Kept() { std::puts("~Kept"); }
    void operator delete(Kept *, std::destroying_delete_t) { std::puts("kept"); }
};

int main() {
    delete static_cast<Base *>(new Derived(false));
    try {
        new Derived(true);
    } catch (int) {
    }
    ::delete new Base;
    static Kept kept;
    Kept *volatile pointer = &kept;
    delete pointer;
}
