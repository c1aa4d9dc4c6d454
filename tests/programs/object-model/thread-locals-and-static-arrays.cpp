// link: -pthread
#include <cstdio>
#include <pthread.h>

struct Noisy {
    const char* name;
    Noisy(const char* name) : name(name) { std::printf("+%s ", name); }
    ~Noisy() { std::printf("-%s ", name); }
};

int next() { static int n; return ++n; }

thread_local Noisy first("first"), second("second");
thread_local int numbered = next();
thread_local int plain = 5;
Noisy table[2][2] = {{"a", "b"}, {"c", "d"}};
inline Noisy shared("inline");
template <class T> struct Each { static Noisy member; };
template <class T> Noisy Each<T>::member("member");

void* work(void*) {
    std::printf("| start ");
    plain += 1;
    int n = numbered;
    for (int i = 0; i < 2; ++i) thread_local Noisy local("local");
    std::printf("%d %d %s ", n, plain, second.name);
    return nullptr;
}

int main() {
    for (int i = 0; i < 2; ++i) {
        pthread_t thread;
        pthread_create(&thread, nullptr, work, nullptr);
        pthread_join(thread, nullptr);
    }
    static Noisy pair[] = {"e", "f"};
    std::printf("| %d %s\n", plain, Each<int>::member.name);
}
