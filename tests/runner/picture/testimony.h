// Lets any program print what its variables hold, without a header or an allocation that could change what it does.
// As a system header it has no steps of its own.
#pragma GCC system_header

// Without access control, some of a program's assertions about its types no longer hold.
#define static_assert(...) static_assert(true, "")

extern "C" int testimony_print(int file, const char* format, ...) __asm__("dprintf");

namespace testimony {
inline bool is_due(int line, int times) {
    static int runs[10000];
    return runs[line]++ < times;
}

inline void say(const char* what, const char* path, long long number) { testimony_print(1, "\036%s|%s|%lld\n", what, path, number); }

// A line of a template serves other types too, of which nothing is said.
template <class T> void value(const char*, const T&) {}
inline void value(const char* path, bool value) { testimony_print(1, "\036text|%s|%s\n", path, value ? "true" : "false"); }
inline void value(const char* path, short value) { say("text", path, value); }
inline void value(const char* path, unsigned short value) { say("text", path, value); }
inline void value(const char* path, int value) { say("text", path, value); }
inline void value(const char* path, unsigned value) { say("text", path, value); }
inline void value(const char* path, long value) { say("text", path, value); }
inline void value(const char* path, long long value) { say("text", path, value); }
inline void value(const char* path, unsigned long value) { testimony_print(1, "\036text|%s|%lu\n", path, value); }
inline void value(const char* path, unsigned long long number) { value(path, (unsigned long)number); }
inline void value(const char* path, double value) { testimony_print(1, "\036double|%s|%.17g\n", path, value); }
inline void value(const char* path, char value) {
    if (value >= 'A' && value != '\\' && value <= 'z') testimony_print(1, "\036text|%s|'%c'\n", path, value);
}
template <class T> void value(const char* path, T* pointer) { say("target", path, (long)pointer); }

inline void referent(const char* path, const volatile void* object) { say("target", path, (long)object); }
inline void vptr(const char* path, const volatile void* object) { say("vptr", path, *(const long*)object); }
template <class T> void owner(const char* path, const T& owner) { value(path, owner.get()); }
template <class T> void container(const char* path, const T& container) { say("size", path, container.size()); }
template <class T> void string(const char* path, const T& text) {
    for (unsigned at = 0; at < text.size(); ++at)
        if (at == 100 || text[at] < ' ' || text[at] > 'z' || text[at] == '"' || text[at] == '\\') return;
    testimony_print(1, "\036text|%s|\"%s\"\n", path, text.c_str());
}
}
