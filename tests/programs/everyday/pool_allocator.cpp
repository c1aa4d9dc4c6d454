// A class with its own operator new, and placement into an arena.
#include <cstdio>
#include <cstdlib>
#include <cstdint>

struct Arena {
    alignas(16) unsigned char bytes[256];
    size_t used{};
};
void* operator new(size_t n, Arena& arena) {
    void* p = arena.bytes + arena.used;
    arena.used += (n + 15) & ~size_t(15);
    return p;
}

class Particle {
    union Block { Block* next; char room[48]; };
    static Block pool[4], *free_list;
    static struct Setup { Setup(); } setup;
public:
    static void* operator new(size_t n) noexcept {
        Block* b = free_list;
        printf("new %zu -> %d\n", n, b ? int(b - pool) : -1);
        if (b) free_list = b->next;
        return b;
    }
    static void operator delete(void* p, size_t n) {
        printf("delete %zu\n", n);
        static_cast<Block*>(p)->next = free_list;
        free_list = static_cast<Block*>(p);
    }
    void* operator new[](size_t n) { printf("new[] %zu\n", n); return malloc(n); }
    void operator delete[](void* p) { puts("delete[]"); free(p); }
    Particle() { puts("Particle"); }
    virtual ~Particle() { puts("~Particle"); }
    float x = 0, y = 0;
};
Particle::Block Particle::pool[4], *Particle::free_list;
Particle::Setup::Setup() { for (Block& b : pool) { b.next = free_list; free_list = &b; } }
Particle::Setup Particle::setup;

struct Spark : Particle { double heat[3] = {1, 2}; ~Spark() { printf("~Spark %g\n", heat[1] + heat[2]); } };

int main() {
    Particle* live[5];
    for (int i = 0; i != 5; ++i) live[i] = i % 2 ? new Spark : new Particle();
    for (Particle* p : live) delete p;
    delete[] new Spark[2];
    Arena arena;
    Particle* p = ::new (arena) Spark;
    int* n = new (arena) int(42);
    printf("%d %zu %d\n", *n, arena.used, int(reinterpret_cast<uintptr_t>(n) % 16));
    p->~Particle();
    ::delete ::new Spark;
}
