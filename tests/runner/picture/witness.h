// Prints what the program itself sees in its memory, one claim to a line, for the test to hold against the picture.
// As a system header it has no steps of its own.
#pragma GCC system_header
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <variant>

namespace witness {
template <class T, class = void> constexpr bool is_range = false;
template <class T> constexpr bool is_range<T, std::void_t<decltype(std::begin(std::declval<T&>()))>> = true;

inline std::string place(const volatile void* address) { return address ? "@" + std::to_string((long)address) : "null"; }

// The test gives each cell the same form.
template <class T> std::string text(const T& value);
inline std::string text(const std::string& value) { return '"' + value + '"'; }
template <class T> std::string text(const std::unique_ptr<T>& owner) { return place(owner.get()); }
template <class T> std::string text(const std::shared_ptr<T>& owner) {
    long count = owner.use_count();
    return owner ? std::to_string(count) + (count == 1 ? " owner" : " owners") + place(owner.get()) : "null";
}
template <class A, class B> std::string text(const std::pair<A, B>& pair) { return "{" + text(pair.first) + " " + text(pair.second) + "}"; }
template <class A, class B> std::string text(const std::tuple<A, B>& both) { return text(std::pair(std::get<0>(both), std::get<1>(both))); }
template <class T> std::string text(const std::optional<T>& held) { return held ? "{" + text(*held) + "}" : "empty"; }
template <class A, class B> std::string text(const std::variant<A, B>& held) {
    return "{" + (held.index() ? text(std::get<1>(held)) : text(std::get<0>(held))) + "}";
}
template <class T> std::string text(const T& value) {
    if constexpr (std::is_pointer_v<T>) {
        return place(value);
    } else if constexpr (std::is_same_v<T, char> || std::is_same_v<T, wchar_t>) {
        return {'\'', char(value), '\''};
    } else if constexpr (std::is_arithmetic_v<T>) {
        return std::to_string((long long)value);
    } else if constexpr (is_range<T>) {
        std::string all;
        for (auto& element : value) all += (all.empty() ? "" : " ") + text(element);
        return "{" + all + "}";
    } else {
        return "{" + text(value.number) + " " + text(value.next) + "}";
    }
}

template <class T> void variable(const char* name, const T& value) { std::printf("variable|%s|%s\n", name, text(value).c_str()); }
template <class T> void member(const void* object, const char* type, const char* name, const T& value) {
    std::printf("member|%ld|%s|%s|%s\n", (long)object, type, name, text(value).c_str());
}
inline void state(const void* object, const char* type, const char* state) { std::printf("state|%ld|%s|%s\n", (long)object, type, state); }
inline void vptr(const void* object) { std::printf("vptr|%ld|%ld\n", (long)object, *(const long*)object); }
inline void pointer(const char* name, const void* object, const char* type) { std::printf("pointer|%s|%ld|%s\n", name, (long)object, type); }
}
