#include <cstdio>
struct Entry { int key; const char* name; };
#define REGISTER(key) [[gnu::section("entries"), gnu::used]] static const Entry entry##key{key, #key}
REGISTER(1);
REGISTER(2);
__attribute__((section("counters"))) int zeroed;
[[using gnu: section("hot_code"), noinline]] int placed() { return 3; }
void never_called() { REGISTER(4); }
extern "C" const Entry __start_entries[], __stop_entries[];
extern "C" char __start_hot_code[], __stop_hot_code[], __start_counters[];
int main() {
    int sum = 0;
    for (const Entry* entry = __start_entries; entry != __stop_entries; ++entry) sum += entry->key;
    char *volatile code = (char*)placed, *volatile data = (char*)&zeroed;
    std::printf("%d %d %d %d\n", sum, code >= __start_hot_code && code < __stop_hot_code, data == __start_counters, ++zeroed);
}
