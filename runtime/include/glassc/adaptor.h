// What stack and queue share: each is a narrow door to a container `c` [container.adaptors].
#pragma once
#include <deque>
#if __cplusplus > 202002L
#include <glassc/portable/format/adaptor_mark.h>

#define __cpp_lib_adaptor_iterator_pair_constructor 202106L
#endif

#define GLASSC_ADAPTOR_MEMBERS \
protected: \
    Container c; \
\
public: \
    using container_type = Container; \
    using value_type = typename Container::value_type; \
    using reference = typename Container::reference; \
    using const_reference = typename Container::const_reference; \
    using size_type = typename Container::size_type; \
    bool empty() const { return c.empty(); } \
    size_type size() const { return c.size(); }

// The members of an adaptor that pushes at the back of its container, and compares as that does.
#define GLASSC_PLAIN_ADAPTOR(name) \
    GLASSC_ADAPTOR_MEMBERS \
    name() : c() {} \
    explicit name(const Container& elements) : c(elements) {} \
    explicit name(Container&& elements) : c(std::move(elements)) {} \
    GLASSC_SINCE_23(template <class Input, __glassc::if_iterator<Input> = 0> \
                    name(Input first, Input last) : c(first, last){}) \
    GLASSC_SINCE_23(GLASSC_ADAPTOR_FROM_RANGES(name)) \
    void push(const value_type& value) { c.push_back(value); } \
    void push(value_type&& value) { c.push_back(std::move(value)); } \
    template <class... Args> decltype(auto) emplace(Args&&... args) { \
        return c.emplace_back(std::forward<Args>(args)...); \
    } \
    void swap(name& other) noexcept(is_nothrow_swappable_v<Container>) { \
        std::iter_swap(std::addressof(c), std::addressof(other.c)); \
    } \
    friend bool operator==(const name& a, const name& b) { return a.c == b.c; } \
    friend bool operator<(const name& a, const name& b) { return a.c < b.c; } \
    GLASSC_SINCE_20(friend auto operator<=>(const name& a, const name& b) requires three_way_comparable<Container> { \
        return a.c <=> b.c; \
    })

#define GLASSC_PLAIN_ADAPTOR_FUNCTIONS(name) \
    template <class Container> name(Container) -> name<typename Container::value_type, Container>; \
    GLASSC_SINCE_23(template <class Input> name(Input, Input) -> name<__glassc::value_of<Input>>; \
                    GLASSC_ADAPTOR_RANGE_GUIDES(name)) \
    GLASSC_SINCE_23(GLASSC_MARK_ADAPTOR(name)) \
    GLASSC_DERIVED_COMPARISONS((class T, class Container), name<T, Container>) \
    GLASSC_SWAP((class T, class Container), name<T, Container>)

#define GLASSC_MARK_ADAPTOR(name) \
    namespace __glassc { \
    template <class... Parameters> inline constexpr bool is_container_adaptor<name<Parameters...>> = true; \
    }
