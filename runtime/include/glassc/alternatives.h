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

// Assigning to an optional or a variant may have to construct instead.
template <class T, class Source>
inline constexpr bool replaces = __is_constructible(T, Source) && __is_assignable(T&, Source);
template <class T, class Source>
inline constexpr bool safely_replaces = __is_nothrow_constructible(T, Source) && __is_nothrow_assignable(T&, Source);
template <class T, class Source>
inline constexpr bool trivially_replaces =
    __is_trivially_constructible(T, Source) && __is_trivially_assignable(T&, Source);

// These two layers write out the copy, the move or both, and leave the other trivial. The private constructor is never
// called: it has the class passed in memory, as by g++, even where the one that is not trivial is not allowed either.
template <bool OwnCopy, bool OwnMove, class Base, class... Types> struct with_construction;
template <bool OwnCopy, bool OwnMove, class Base, class... Types> struct with_assignment;

#define GLASSC_COPY_CONSTRUCTOR_false with_construction(const with_construction&) = default;
#define GLASSC_COPY_CONSTRUCTOR_true \
    GLASSC_CONSTEXPR20 \
    with_construction(copy_source<with_construction, (__is_constructible(Types, const Types&) && ...)> other) \
        : Base() { \
        this->construct_from(other); \
    }
#define GLASSC_MOVE_CONSTRUCTOR_false with_construction(with_construction&&) = default;
#define GLASSC_MOVE_CONSTRUCTOR_true \
    GLASSC_CONSTEXPR20 \
    with_construction(move_source<with_construction, (__is_constructible(Types, Types&&) && ...)> other) noexcept( \
        (__is_nothrow_constructible(Types, Types&&) && ...)) \
        : Base() { \
        this->construct_from(std::move(other)); \
    }
#define GLASSC_COPY_ASSIGNMENT_false with_assignment& operator=(const with_assignment&) = default;
#define GLASSC_COPY_ASSIGNMENT_true \
    GLASSC_CONSTEXPR20 with_assignment& operator=( \
        copy_source<with_assignment, (replaces<Types, const Types&> && ...)> other) { \
        return this->assign_from(other), *this; \
    }
#define GLASSC_MOVE_ASSIGNMENT_false with_assignment& operator=(with_assignment&&) = default;
#define GLASSC_MOVE_ASSIGNMENT_true \
    GLASSC_CONSTEXPR20 with_assignment& operator=( \
        move_source<with_assignment, (replaces<Types, Types&&> && ...)> other) \
        noexcept((safely_replaces<Types, Types&&> && ...)) { \
        return this->assign_from(std::move(other)), *this; \
    }

#define GLASSC_LAYERS(own_copy, own_move) \
    template <class Base, class... Types> struct with_construction<own_copy, own_move, Base, Types...> : Base { \
        using Base::Base; \
        with_construction() = default; \
        GLASSC_COPY_CONSTRUCTOR_##own_copy \
        GLASSC_MOVE_CONSTRUCTOR_##own_move \
        with_construction& operator=(const with_construction&) = default; \
        with_construction& operator=(with_construction&&) = default; \
\
    private: \
        with_construction(const volatile with_construction&); \
    }; \
    template <class Base, class... Types> struct with_assignment<own_copy, own_move, Base, Types...> : Base { \
        using Base::Base; \
        with_assignment() = default; \
        with_assignment(const with_assignment&) = default; \
        with_assignment(with_assignment&&) = default; \
        GLASSC_COPY_ASSIGNMENT_##own_copy \
        GLASSC_MOVE_ASSIGNMENT_##own_move \
    };
GLASSC_LAYERS(true, true)
GLASSC_LAYERS(true, false)
GLASSC_LAYERS(false, true)
#undef GLASSC_LAYERS

template <template <bool, bool, class, class...> class Layer, bool OwnCopy, bool OwnMove, class Base, class... Types>
using layered = conditional_t<OwnCopy || OwnMove, Layer<OwnCopy, OwnMove, Base, Types...>, Base>;

template <class Core, class... Types>
using destroying = conditional_t<(__is_trivially_destructible(Types) && ...), Core, with_destructor<Core>>;

template <class Core, class... Types>
using constructing =
    layered<with_construction, !(__is_trivially_constructible(Types, const Types&) && ...),
            !(__is_trivially_constructible(Types, Types&&) && ...), destroying<Core, Types...>, Types...>;

template <class Core, class... Types>
using with_special_members =
    layered<with_assignment, !(trivially_replaces<Types, const Types&> && ...),
            !(trivially_replaces<Types, Types&&> && ...), constructing<Core, Types...>, Types...>;

} // namespace std::__glassc
