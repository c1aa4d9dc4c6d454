#include <cstdio>
#include <initializer_list>

struct Noisy {
    const char* name;
    Noisy(const char* name) : name(name) { std::printf("+%s ", name); }
    ~Noisy() { std::printf("-%s ", name); }
};

struct Pair { const Noisy& left; const Noisy& right; };
struct Holder { Noisy inner; int tail; };
struct Defaulted { Defaulted(const Noisy& = Noisy("default")) { std::printf("element "); } };

bool use(const Noisy&) { return true; }
Noisy make(const char* name, const Noisy& = Noisy("helper")) { return Noisy(name); }
const Noisy& global = make("global");

void run(bool yes) {
    int n = yes ? use("a") && use("b") : use("c") || use("d");
    std::printf("| %d ", n);
    (yes && use("e")) ? (void)use("f") : (void)(use("g"), use("h"));
    const Noisy& chosen = yes ? make("i") : Noisy("j");
    const Noisy& bound = yes ? static_cast<const Noisy&>(Noisy("k")) : chosen;
    std::printf("| %s ", bound.name);
    for (int i = 0; i < 2; ++i) i == yes && use("l");
}

int main() {
    std::puts("");
    run(true);
    std::puts("");
    run(false);
    std::puts("");
    {
        Pair pair{make("left"), make("right")};
        const int& tail = Holder{"whole", 3}.tail;
        std::initializer_list<Noisy> list = {"x", make("y")};
        Noisy&& moved = (use("comma"), Noisy("z"));
        std::printf("| %d %zu %s ", tail, list.size(), moved.name);
    }
    std::puts("");
    Defaulted elements[2];
    static const Noisy& local = make("static");
    std::puts(local.name);
}
