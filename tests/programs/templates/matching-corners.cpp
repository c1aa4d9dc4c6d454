// flags: -w
#include <cstdio>
#include <tuple>
#include <type_traits>

// A forwarding reference is deduced from a function's type too.
template <class T> void take(T&&) { std::puts(__PRETTY_FUNCTION__); }
template <> void take(char&) { std::puts("specialized"); }
template <class... Args> void take_all(Args&&...) { std::puts(__PRETTY_FUNCTION__); }

// Without arguments, only the kind of its parameters tells these lists apart.
template <class...> struct Types {};
template <auto...> struct Values {};
template <class List> constexpr int kind = 0;
template <template <class...> class List, class... Items> constexpr int kind<List<Items...>> = 1;
template <template <auto...> class List, auto... Items> constexpr int kind<List<Items...>> = 2;

template <class Char, Char... Text> constexpr int operator""_sum() { return (0 + ... + Text); }

// The default is the parameter's, not the argument's.
template <class Item, class Handle> struct Box {
    Handle handle;
};
template <template <class T, class = T*> class Holder> using OfChar = Holder<char>;
static_assert(std::is_same_v<OfChar<Box>, Box<char, char*>>);

// An alias that only renames a template is that template.
template <template <class...> class> struct Tag {};
template <class... Items> using Renamed = Types<Items...>;
template <class Item, class Handle> using Same = Box<Item, Handle>;
template <class Item, class Handle> using Swapped = Box<Handle, Item>;
static_assert(std::is_same_v<Tag<Renamed>, Tag<Types>> && std::is_same_v<Tag<Same>, Tag<Box>>);
static_assert(!std::is_same_v<Tag<Swapped>, Tag<Box>>);

// An alias is not yet declared in its own definition.
namespace shadowing {
template <class> using Types = Tag<Types>;
static_assert(std::is_same_v<Types<int>, Tag<::Types>> && sizeof(Tag<Types>));
} // namespace shadowing

// A partial specialization may be declared again.
template <class T> struct Box<T, void> {};
template <class T> struct Box<T, void>;
static_assert(std::is_empty_v<Box<int, void>>);

// What a conversion function gives by reference is an lvalue.
struct Alias {
    int value;
    operator int&() { return value; }
};
void store(const int&) { std::puts("copied"); }
void store(int&&) { std::puts("moved"); }

struct Text {
    const char* letters;
    Text(const char* letters) : letters(letters) {}
    operator const char*() { return letters; }
    operator char*() { return nullptr; }
};

int main(int count, char**) {
    char letter = 'a';
    void (*one)(int&) = take;
    void (*two)(int&, char&&) = take_all;
    one(count), two(count, 'b'), take(letter);
    std::printf("%d %d %d %d\n", kind<Types<>>, kind<Values<>>, "ab"_sum, u"\u1234"_sum);

    store(Alias());
    Text text = "text";
    std::puts(count > 1 ? "" : text);

    auto nested = std::tuple_cat(std::make_tuple(std::make_tuple(1)), std::make_tuple(std::make_tuple(2)));
    std::printf("%d %zu\n", std::get<0>(std::get<0>(nested)), sizeof(std::make_unsigned_t<long>));
}
