// Iterator categories and traits, and stepping by more than one [iterator.primitives].
#pragma once
#include <glassc/move.h>

namespace std {

struct input_iterator_tag {};
struct output_iterator_tag {};
struct forward_iterator_tag : input_iterator_tag {};
struct bidirectional_iterator_tag : forward_iterator_tag {};
struct random_access_iterator_tag : bidirectional_iterator_tag {};
GLASSC_SINCE_20(struct contiguous_iterator_tag : random_access_iterator_tag{};)

template <class Iterator> struct iterator_traits;

namespace __glassc {
template <class Iterator, class = void> struct member_traits;
}

} // namespace std

#if __cplusplus >= 202002L
#include <glassc/iterator_types.h>
#endif

namespace std {

template <class Category, class T, class Distance = ptrdiff_t, class Pointer = T*, class Reference = T&>
struct iterator {
    using iterator_category = Category;
    using value_type = T;
    using difference_type = Distance;
    using pointer = Pointer;
    using reference = Reference;
};

namespace __glassc {
template <class Iterator, class> struct member_traits GLASSC_SINCE_20( : inferred_traits<Iterator>) {};
template <class Iterator>
struct member_traits<
    Iterator,
    void_t<typename Iterator::iterator_category, typename Iterator::value_type, typename Iterator::difference_type,
           typename Iterator::pointer, typename Iterator::reference>> {
    using iterator_category = typename Iterator::iterator_category;
    using value_type = typename Iterator::value_type;
    using difference_type = typename Iterator::difference_type;
    using pointer = typename Iterator::pointer;
    using reference = typename Iterator::reference;
};
} // namespace __glassc

template <class Iterator> struct iterator_traits : __glassc::member_traits<Iterator> {};
template <class T> GLASSC_SINCE_20(requires is_object_v<T>) struct iterator_traits<T*> {
    GLASSC_SINCE_20(using iterator_concept = contiguous_iterator_tag;)
    using iterator_category = random_access_iterator_tag;
    using value_type = __remove_cv(T);
    using difference_type = ptrdiff_t;
    using pointer = T*;
    using reference = T&;
};

} // namespace std

#include <glassc/portable/categories.h>

namespace std {

namespace __glassc {
template <class Iterator> using value_of = typename iterator_traits<Iterator>::value_type;
template <class Iterator> using difference_of = typename iterator_traits<Iterator>::difference_type;

// Tells a range from a count and a value: `template <class Input, if_iterator<Input> = 0>`.
template <class Iterator> using if_iterator = when<__is_base_of(input_iterator_tag, category_of<Iterator>)>;
template <class Iterator>
inline constexpr bool is_forward_iterator = __is_base_of(forward_iterator_tag, category_of<Iterator>);
template <class Iterator>
inline constexpr bool is_bidirectional_iterator = __is_base_of(bidirectional_iterator_tag, category_of<Iterator>);
template <class Iterator>
inline constexpr bool is_random_access_iterator = __is_base_of(random_access_iterator_tag, category_of<Iterator>);

// An iterator that gives no references has only the input category, though it may move as freely as any other.
#if __cplusplus >= 202002L
template <class Iterator, class Tag>
concept moves_as = __is_base_of(Tag, category_of<Iterator>) || __is_base_of(Tag, typename Iterator::iterator_concept);
#else
template <class Iterator, class Tag> inline constexpr bool moves_as = __is_base_of(Tag, category_of<Iterator>);
#endif
} // namespace __glassc

template <class Input> constexpr __glassc::difference_of<Input> distance(Input first, Input last) {
    if constexpr (__glassc::moves_as<Input, random_access_iterator_tag>) {
        return last - first;
    } else {
        __glassc::difference_of<Input> count = 0;
        for (; first != last; ++first) ++count;
        return count;
    }
}

template <class Input, class Distance> constexpr void advance(Input& position, Distance distance) {
    __glassc::difference_of<Input> count = distance;
    if constexpr (__glassc::moves_as<Input, random_access_iterator_tag>) {
        position += count;
    } else {
        for (; count > 0; --count) ++position;
        if constexpr (__glassc::moves_as<Input, bidirectional_iterator_tag>)
            for (; count < 0; ++count) --position;
    }
}

template <class Input> constexpr Input next(Input position, __glassc::difference_of<Input> count = 1) {
    std::advance(position, count);
    return position;
}

template <class Bidirectional>
constexpr Bidirectional prev(Bidirectional position, __glassc::difference_of<Bidirectional> count = 1) {
    std::advance(position, -count);
    return position;
}

} // namespace std

#if __cplusplus >= 202002L
#include <glassc/iterator_concepts.h>

#define __cpp_lib_constexpr_iterator 201811L
#define __cpp_lib_to_address 201711L
#endif
