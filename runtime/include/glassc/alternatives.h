// The storage of optional and variant: a union of their types, and layers that give it the special
// members that the types allow. A layer adds nothing where the trivial ones do, as the standard requires.
//
// The Core under the layers offers reset(), construct_from(other) and assign_from(other).
#pragma once
#include <glassc/hash.h>
#include <glassc/in_place.h>
#include <glassc/tuple_protocol.h>
#include <initializer_list>
#include <new>
#include <type_traits>
#if __cplusplus >= 202002L
#include <compare>
#endif

namespace std::__glassc {

template <bool TriviallyDestructible, class... Types> union one_of {};

#define GLASSC_ONE_OF(trivial, destructor) \
    template <class Head, class... Rest> union one_of<trivial, Head, Rest...> { \
        Head head; \
        one_of<trivial, Rest...> rest; \
\
        constexpr one_of() : rest() {} \
        template <class... Args> \
        constexpr one_of(in_place_index_t<0>, Args&&... args) : head(std::forward<Args>(args)...) {} \
        template <size_t Index, class... Args> \
        constexpr one_of(in_place_index_t<Index>, Args&&... args) \
            : rest(in_place_index<Index - 1>, std::forward<Args>(args)...) {} \
        destructor \
    };
GLASSC_ONE_OF(true, )
GLASSC_ONE_OF(false, GLASSC_CONSTEXPR20 ~one_of(){})
#undef GLASSC_ONE_OF

template <class... Types> using union_of = one_of<(__is_trivially_destructible(Types) && ...), Types...>;

template <class Core> struct with_destructor : Core {
    using Core::Core;
    GLASSC_CONSTEXPR20 ~with_destructor() { this->reset(); }
};

template <class Core, class... Types> struct with_construction : Core {
    using Core::Core;
    with_construction() = default;
    GLASSC_CONSTEXPR20
    with_construction(copy_source<with_construction, (__is_constructible(Types, const Types&) && ...)> other)
        : Core() {
        this->construct_from(other);
    }
    GLASSC_CONSTEXPR20
    with_construction(move_source<with_construction, (__is_constructible(Types, Types&&) && ...)> other) noexcept(
        (__is_nothrow_constructible(Types, Types&&) && ...))
        : Core() {
        this->construct_from(std::move(other));
    }
    with_construction& operator=(with_construction&&) = delete;
};

template <class Base, class... Types> struct with_assignment : Base {
    using Base::Base;
    with_assignment() = default;
    with_assignment(const with_assignment&) = default;
    with_assignment(with_assignment&&) = default;
    GLASSC_CONSTEXPR20 with_assignment&
    operator=(copy_source<with_assignment,
                          ((__is_constructible(Types, const Types&) && __is_assignable(Types&, const Types&)) && ...)>
                  other) {
        return this->assign_from(other), *this;
    }
    GLASSC_CONSTEXPR20 with_assignment& operator=(
        move_source<with_assignment, ((__is_constructible(Types, Types&&) && __is_assignable(Types&, Types&&)) && ...)>
            other) noexcept(((__is_nothrow_constructible(Types, Types&&) && __is_nothrow_assignable(Types&, Types&&)) &&
                             ...)) {
        return this->assign_from(std::move(other)), *this;
    }
};

template <class T>
inline constexpr bool constructs_trivially = __is_trivially_constructible(T, T&&) &&
    (__is_trivially_constructible(T, const T&) || !__is_constructible(T, const T&));

// Assigning may have to construct, so it is refused where constructing is.
template <class T>
inline constexpr bool assigns_trivially =
    __is_trivially_copyable(T) && (__is_constructible(T, const T&) || !__is_assignable(T&, const T&));

template <class Core, class... Types>
using destroying = conditional_t<(__is_trivially_destructible(Types) && ...), Core, with_destructor<Core>>;

template <class Core, class... Types>
using with_special_members =
    conditional_t<!(constructs_trivially<Types> && ...),
                  with_assignment<with_construction<destroying<Core, Types...>, Types...>, Types...>,
                  conditional_t<(assigns_trivially<Types> && ...), Core, with_assignment<Core, Types...>>>;

} // namespace std::__glassc
