// The members by which a container takes the elements of a range [container.intro.reqmts].
#pragma once
#include <glassc/portable/categories.h>
#include <glassc/portable/ranges/from_range.h>

#define __cpp_lib_containers_ranges 202202L

namespace std::__glassc {

template <class R, class T>
concept range_of = ranges::input_range<R> && convertible_to<ranges::range_reference_t<R>, T>;

// One whose bounds the members for two iterators can take, and measure.
template <class R>
concept classic_range = ranges::common_range<R> && derived_from<category_of<ranges::iterator_t<R>>, forward_iterator_tag>;

template <class A>
concept allocator_like = requires(A& source) {
    typename A::value_type;
    source.allocate(size_t());
};
template <class T> concept no_allocator = !allocator_like<T>;

template <class R> using key_among = remove_const_t<tuple_element_t<0, ranges::range_value_t<R>>>;
template <class R> using mapped_among = tuple_element_t<1, ranges::range_value_t<R>>;

template <class R, class Take> constexpr void take_each(R&& range, Take take) {
    auto last = ranges::end(range);
    for (auto at = ranges::begin(range); at != last; ++at) take(*at);
}

template <class Sequence, class R> constexpr void append_each(Sequence& sequence, R&& range) {
    if constexpr (requires {
                      requires ranges::sized_range<R> || ranges::forward_range<R>;
                      sequence.capacity();
                  })
        if (size_t needed = sequence.size() + size_t(ranges::distance(range)); needed > sequence.capacity())
            sequence.reserve(needed < 2 * sequence.size() ? 2 * sequence.size() : needed);
    __glassc::take_each(range, [&]<class T>(T&& element) {
        if constexpr (requires { sequence.emplace_back(std::forward<T>(element)); })
            sequence.emplace_back(std::forward<T>(element));
        else sequence.push_back(std::forward<T>(element));
    });
}

// Calls `use` with two iterators: the range's own, or else those that move from a Sequence of its elements.
template <class Sequence, class R, class Use> constexpr auto with_bounds(const Sequence& model, R&& range, Use use) {
    if constexpr (classic_range<R>) {
        return use(ranges::begin(range), ranges::end(range));
    } else {
        Sequence gathered(from_range, range, model.get_allocator());
        return use(std::make_move_iterator(gathered.begin()), std::make_move_iterator(gathered.end()));
    }
}

} // namespace std::__glassc

#define GLASSC_RANGE_OF template <__glassc::range_of<value_type> R>

// For a sequence that can grow at its end. `Assigned` is what its assign returns.
#define GLASSC_RANGE_INSERTION(name, Assigned) \
    GLASSC_RANGE_OF constexpr name(from_range_t, R&& range, const allocator_type& source = allocator_type()) \
        : name(source) { \
        __glassc::append_each(*this, range); \
    } \
    GLASSC_RANGE_ASSIGNMENT(name, Assigned) \
    GLASSC_RANGE_OF constexpr iterator insert_range(const_iterator position, R&& range) { \
        return __glassc::with_bounds(*this, range, \
                                     [&](auto first, auto last) { return insert(position, first, last); }); \
    } \
    GLASSC_RANGE_OF constexpr Assigned append_range(R&& range) { \
        if constexpr (__is_assignable(value_type&, value_type&&)) insert_range(end(), range); \
        else __glassc::append_each(*this, range); \
        return static_cast<Assigned>(*this); \
    }
#define GLASSC_RANGE_ASSIGNMENT(name, Assigned) \
    GLASSC_RANGE_OF constexpr Assigned assign_range(R&& range) { \
        __glassc::with_bounds(*this, range, [&](auto first, auto last) { assign(first, last); }); \
        return static_cast<Assigned>(*this); \
    }
#define GLASSC_RANGE_AT_FRONT \
    GLASSC_RANGE_OF void prepend_range(R&& range) { insert_range(begin(), range); }

#define GLASSC_STRING_FROM_RANGES \
    GLASSC_RANGE_INSERTION(basic_string, basic_string&) \
    GLASSC_RANGE_OF constexpr basic_string& replace_with_range(const_iterator first, const_iterator last, R&& range) { \
        return replace(first, last, basic_string(from_range, range, get_allocator())); \
    }

#define GLASSC_FORWARD_LIST_FROM_RANGES \
    GLASSC_RANGE_OF forward_list(from_range_t, R&& range, const allocator_type& source = allocator_type()) \
        : forward_list(source) { \
        insert_range_after(before_begin(), range); \
    } \
    GLASSC_RANGE_ASSIGNMENT(forward_list, void) \
    GLASSC_RANGE_OF iterator insert_range_after(const_iterator position, R&& range) { \
        forward_list gathered(get_allocator()); \
        iterator tail = gathered.before_begin(); \
        __glassc::take_each(range, \
                            [&]<class U>(U&& element) { tail = gathered.emplace_after(tail, (U&&)element); }); \
        if (gathered.empty()) return insert_after(position, move_iterator(tail), move_iterator(tail)); \
        return splice_after(position, gathered), tail; \
    } \
    GLASSC_RANGE_OF void prepend_range(R&& range) { insert_range_after(before_begin(), range); }

// The other arguments are those of an `Empty` one.
#define GLASSC_ASSOCIATIVE_FROM_RANGES(name, Empty) \
    template <__glassc::range_of<value_type> R, class... Args> requires(__is_constructible(Empty, Args...)) \
    name(from_range_t, R&& range, Args&&... args) : Empty(std::forward<Args>(args)...) { \
        insert_range(range); \
    } \
    GLASSC_RANGE_OF void insert_range(R&& range) { \
        __glassc::take_each(range, [&]<class U>(U&& element) { emplace_hint(this->end(), (U&&)element); }); \
    }

#define GLASSC_ADAPTOR_FROM_RANGES(name) \
    GLASSC_RANGE_OF name(from_range_t, R&& range) : c() { push_range(range); } \
    template <__glassc::range_of<value_type> R, __glassc::allocator_like A> \
    name(from_range_t, R&& range, const A& source) : c(source) { \
        push_range(range); \
    } \
    GLASSC_RANGE_OF void push_range(R&& range) { __glassc::append_each(c, range); }

#define GLASSC_HEAP_FROM_RANGES \
    GLASSC_RANGE_OF priority_queue(from_range_t, R&& range, const value_compare& less = value_compare()) \
        : c(), comp(less) { \
        push_range(range); \
    } \
    template <__glassc::range_of<value_type> R, __glassc::allocator_like A> \
    priority_queue(from_range_t, R&& range, const value_compare& less, const A& source) : c(source), comp(less) { \
        push_range(range); \
    } \
    template <__glassc::range_of<value_type> R, __glassc::allocator_like A> \
    priority_queue(from_range_t tag, R&& range, const A& source) \
        : priority_queue(tag, range, value_compare(), source) {} \
    GLASSC_RANGE_OF void push_range(R&& range) { \
        __glassc::append_each(c, range); \
        std::make_heap(c.begin(), c.end(), comp); \
    }

// A deduction guide. `T` is the element or the key, `A` the allocator of a `Stored`, and the result's arguments come last.
#define GLASSC_RANGE_GUIDE(name, Key, Stored, types, parameters, ...) \
    template <ranges::input_range R, class T = GLASSC_UNWRAP Key GLASSC_UNWRAP types, \
              __glassc::allocator_like A = allocator<GLASSC_UNWRAP Stored>> \
    name(from_range_t, R&& GLASSC_UNWRAP parameters) -> name<__VA_ARGS__>;
#define GLASSC_ELEMENT_GUIDE(name, ...) GLASSC_RANGE_GUIDE(name, (ranges::range_value_t<R>), (T), __VA_ARGS__)
#define GLASSC_SET_GUIDE(name, types, parameters, ...) GLASSC_ELEMENT_GUIDE(name, types, parameters, T, __VA_ARGS__)
#define GLASSC_MAP_GUIDE(name, types, parameters, ...) \
    GLASSC_RANGE_GUIDE(name, (__glassc::key_among<R>), (pair<const T, __glassc::mapped_among<R>>), types, parameters, \
                       T, __glassc::mapped_among<R>, __VA_ARGS__)

#define GLASSC_SEQUENCE_RANGE_GUIDES(name) GLASSC_ELEMENT_GUIDE(name, (), (, A = A()), T, A)
#define GLASSC_STRING_RANGE_GUIDES GLASSC_ELEMENT_GUIDE(basic_string, (), (, A = A()), T, char_traits<T>, A)
#define GLASSC_ADAPTOR_RANGE_GUIDES(name) GLASSC_ELEMENT_GUIDE(name, (), (, A = A()), T, deque<T, A>)
#define GLASSC_HEAP_RANGE_GUIDES \
    GLASSC_ELEMENT_GUIDE(priority_queue, (, __glassc::no_allocator Less = less<T>), (, Less = Less(), A = A()), T, \
                         vector<T, A>, Less) \
    GLASSC_ELEMENT_GUIDE(priority_queue, (), (, A), T, vector<T, A>)
#define GLASSC_ORDERED_RANGE_GUIDES(guide, name) \
    guide(name, (, __glassc::no_allocator Less = less<T>), (, Less = Less(), A = A()), Less, A) \
    guide(name, (), (, A), less<T>, A)
#define GLASSC_UNORDERED_RANGE_GUIDES(guide, name) \
    guide(name, (, __glassc::no_allocator Hash = hash<T>, __glassc::no_allocator Equal = equal_to<T>), \
          (, size_t = 0, Hash = Hash(), Equal = Equal(), A = A()), Hash, Equal, A) \
    guide(name, (, __glassc::no_allocator Hash), (, size_t, Hash, A), Hash, equal_to<T>, A) \
    guide(name, (), (, size_t, A), hash<T>, equal_to<T>, A) \
    guide(name, (), (, A), hash<T>, equal_to<T>, A)
