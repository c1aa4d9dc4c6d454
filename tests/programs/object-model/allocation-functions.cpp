#include <cstdio>
#include <cstdlib>
#include <new>

struct Sized {
    char bytes[3];
    static void* operator new[](std::size_t size) { std::printf("new[] %zu\n", size); return std::malloc(size); }
    static void operator delete[](void* storage, std::size_t size) { std::printf("delete[] %zu\n", size); std::free(storage); }
};

struct alignas(64) Aligned {
    ~Aligned() { std::puts("~Aligned"); }
    static void* operator new[](std::size_t size, std::align_val_t align) {
        std::printf("new[] %zu at %zu\n", size, std::size_t(align));
        return std::aligned_alloc(std::size_t(align), size);
    }
    static void operator delete[](void* storage, std::size_t size, std::align_val_t align) {
        std::printf("delete[] %zu at %zu\n", size, std::size_t(align));
        std::free(storage);
    }
};

struct Refused {
    Refused(int) { std::puts("never built"); }
    static void* operator new(std::size_t) noexcept { return nullptr; }
};

struct Base { long base; virtual ~Base() { std::puts("~Base"); } };
struct Front { long front; virtual void f() {} };
struct Derived : Front, Base {
    static void* operator new(std::size_t size) { return ::operator new(size); }
    static void operator delete(void* storage, std::size_t size) { std::printf("Derived's delete %zu\n", size); ::operator delete(storage); }
};

struct Arena {};
struct Failing {
    Failing(int n) { if (n) throw n; }
    static void* operator new(std::size_t size, Arena&, int tag) { std::printf("arena new %d\n", tag); return std::malloc(size); }
    static void operator delete(void* storage, Arena&, int tag) { std::printf("arena delete %d\n", tag); std::free(storage); }
};

int say(int n) { std::printf("argument %d\n", n); return n; }

int main(int argc, char**) {
    delete[] new Sized[argc + 1][2];
    delete[] new Aligned[argc + 1];
    std::printf("%d\n", new Refused(say(1)) == nullptr);
    delete static_cast<Base*>(new Derived);
    ::delete static_cast<Base*>(new Derived);
    Arena arena;
    int tag = 5;
    try { new (arena, tag) Failing(say(tag + 1)); } catch (int) {}
    int* numbers = new int[argc + 3]{1, 2};
    char* text = new char[6]{"ab"};
    std::printf("%d %d %s %d\n", numbers[1], numbers[3], text, text[5]);
    delete[] numbers;
    delete[] text;
    try { numbers = new int[-argc]; } catch (std::bad_array_new_length&) { std::puts("negative"); }
    try { numbers = new int[argc]{1, 2}; } catch (std::bad_array_new_length&) { std::puts("too short"); }
}
