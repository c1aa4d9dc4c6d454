// Wrappers whose copying, explicitness, triviality and `noexcept` follow those of what they wrap.
#include <cstdio>
#include <new>
#include <type_traits>
#include <utility>

template <class T, bool = std::is_trivially_destructible_v<T>> struct Slot {
    union { char none; T value; };
    bool is_full = false;
    constexpr Slot() : none() {}
    template <class U> constexpr Slot(int, U &&from) : value(std::forward<U>(from)), is_full(true) {}
};
template <class T> struct Slot<T, false> {
    union { char none; T value; };
    bool is_full = false;
    Slot() {}
    template <class U> Slot(int, U &&from) : value(std::forward<U>(from)), is_full(true) {}
    Slot(const Slot &other) : is_full(other.is_full) { if (is_full) new (&value) T(other.value); }
    Slot(Slot &&other) noexcept(std::is_nothrow_move_constructible_v<T>) : is_full(other.is_full) { if (is_full) new (&value) T(std::move(other.value)); }
    ~Slot() { if (is_full) value.~T(); }
};
template <bool> struct CopyIf {};
template <> struct CopyIf<false> { CopyIf() = default; CopyIf(const CopyIf &) = delete; CopyIf(CopyIf &&) = default; };

template <class T> class Maybe : Slot<T>, CopyIf<std::is_copy_constructible_v<T>> {
    template <class U> static constexpr bool accepts = std::conjunction_v<std::negation<std::is_same<std::decay_t<U>, Maybe>>, std::is_constructible<T, U>>;
public:
    Maybe() = default;
    template <class U = T, std::enable_if_t<accepts<U> && std::is_convertible_v<U, T>, bool> = true>
    constexpr Maybe(U &&from) : Slot<T>(0, std::forward<U>(from)) {}
    template <class U = T, std::enable_if_t<accepts<U> && !std::is_convertible_v<U, T>, bool> = false>
    constexpr explicit Maybe(U &&from) : Slot<T>(0, std::forward<U>(from)) {}
    constexpr explicit operator bool() const { return this->is_full; }
    constexpr const T *operator->() const { return &this->value; }
};

struct Plain { int n; };
struct Unique { explicit Unique(int) {} Unique(Unique &&) noexcept { std::puts("moved"); } ~Unique() {} };
struct Legacy { Legacy(int) {} Legacy(const Legacy &) { std::puts("copied"); } ~Legacy() {} };
template <class T, class Policy> struct Compact { T item; [[no_unique_address]] Policy policy; };

template <class T> void report() {
    using M = Maybe<T>;
    std::printf("%d%d%d%d%d%d%d %zu\n", std::is_copy_constructible_v<M>, std::is_nothrow_move_constructible_v<M>, std::is_trivially_copyable_v<M>,
                std::is_trivially_destructible_v<M>, std::is_constructible_v<M, int>, std::is_convertible_v<int, M>, std::is_copy_assignable_v<M>, sizeof(M));
}

int main() {
    report<long>();
    report<Plain>();
    report<Unique>();
    report<Legacy>();
    constexpr Maybe<Plain> some({3}), none;
    static_assert(some && !none && some->n == 3);
    Maybe<Unique> unique(1), taken = std::move(unique);
    Maybe<Legacy> legacy = 1, other = std::move_if_noexcept(legacy);
    std::printf("%d %d %zu\n", bool(taken), bool(other), sizeof(Compact<int, CopyIf<true>>));
}
// flags: -std=c++17
