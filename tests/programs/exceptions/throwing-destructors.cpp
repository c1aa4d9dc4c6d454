// not g++: when a destructor throws, g++ 12 destroys a returned value too late or not at all [except.ctor]
#include <cstdio>

struct Noisy {
    const char* name;
    bool throws;
    Noisy(const char* name, bool throws = false) : name(name), throws(throws) { std::printf("+%s ", name); }
    Noisy(const Noisy& other) : Noisy("copy") { (void)other; }
    ~Noisy() noexcept(false) { std::printf("-%s ", name); if (throws) throw 0; }
};

Noisy unnamed() { Noisy a("a"), b("b", true); return {"result"}; }
Noisy named() { Noisy a("a"), result("result"), b("b", true); return result; }
Noisy named_last() { Noisy a("a"), b("b", true), result("result"); return result; }
Noisy from_temporary() { Noisy a("a"); return Noisy("temporary", true), Noisy("result"); }
void variable() { Noisy built(Noisy("temporary", true).name + 4); }
void members() { struct Three { Noisy a{"a"}, b{"b", true}, c{"c"}; } three; }
void elements() { Noisy row[] = {"a", {"b", true}, "c"}; }

struct Heap : Noisy {
    Heap() : Noisy("heap", true) {}
    static void operator delete(void* storage) { std::printf("freed "); ::operator delete(storage); }
};
void deleted() { delete new Heap; }

template <class F> void attempt(F function) {
    try { function(); } catch (int) { std::puts("caught"); }
}

int main() {
    attempt(unnamed);
    attempt(named);
    attempt(named_last);
    attempt(from_temporary);
    attempt(variable);
    attempt(members);
    attempt(elements);
    attempt(deleted);
}
