// Iterators that insert what is written to them, or move what is read [insert.iterators], [move.iterators].
#pragma once
#include <glassc/iterator_base.h>

// Defines an output iterator whose assignment calls a member of the container.
#define GLASSC_PUSHING_ITERATOR(name, maker, push) \
    template <class Container> class name : public iterator<output_iterator_tag, void, void, void, void> { \
    protected: \
        Container* container; \
\
    public: \
        using container_type = Container; \
        GLASSC_SINCE_20(using difference_type = ptrdiff_t;) \
        GLASSC_CONSTEXPR20 explicit name(Container& target) : container(std::addressof(target)) {} \
        GLASSC_CONSTEXPR20 name& operator=(const typename Container::value_type& value) { \
            container->push(value); \
            return *this; \
        } \
        GLASSC_CONSTEXPR20 name& operator=(typename Container::value_type&& value) { \
            container->push(std::move(value)); \
            return *this; \
        } \
        GLASSC_CONSTEXPR20 name& operator*() { return *this; } \
        GLASSC_CONSTEXPR20 name& operator++() { return *this; } \
        GLASSC_CONSTEXPR20 name operator++(int) { return *this; } \
    }; \
    template <class Container> GLASSC_CONSTEXPR20 name<Container> maker(Container& target) { \
        return name<Container>(target); \
    }

namespace std {

GLASSC_PUSHING_ITERATOR(back_insert_iterator, back_inserter, push_back)
GLASSC_PUSHING_ITERATOR(front_insert_iterator, front_inserter, push_front)

template <class Container> class insert_iterator : public iterator<output_iterator_tag, void, void, void, void> {
protected:
    Container* container;
    typename Container::iterator iter;

public:
    using container_type = Container;
    GLASSC_SINCE_20(using difference_type = ptrdiff_t;)
    GLASSC_CONSTEXPR20 insert_iterator(Container& target, typename Container::iterator position)
        : container(std::addressof(target)), iter(position) {}
    GLASSC_CONSTEXPR20 insert_iterator& operator=(const typename Container::value_type& value) {
        ++(iter = container->insert(iter, value));
        return *this;
    }
    GLASSC_CONSTEXPR20 insert_iterator& operator=(typename Container::value_type&& value) {
        ++(iter = container->insert(iter, std::move(value)));
        return *this;
    }
    GLASSC_CONSTEXPR20 insert_iterator& operator*() { return *this; }
    GLASSC_CONSTEXPR20 insert_iterator& operator++() { return *this; }
    GLASSC_CONSTEXPR20 insert_iterator& operator++(int) { return *this; }
};

template <class Container>
GLASSC_CONSTEXPR20 insert_iterator<Container> inserter(Container& target, typename Container::iterator position) {
    return {target, position};
}

#if __cplusplus >= 202002L
namespace __glassc {
template <class Iterator> struct moved_category {};
template <class Iterator> requires requires { typename category_of<Iterator>; }
struct moved_category<Iterator> {
    using iterator_category = at_most<category_of<Iterator>, random_access_iterator_tag>;
};
} // namespace __glassc

template <semiregular End> class move_sentinel {
    End end_ = End();

public:
    move_sentinel() = default;
    constexpr explicit move_sentinel(End end) : end_(std::move(end)) {}
    template <class Other> requires convertible_to<const Other&, End>
    constexpr move_sentinel(const move_sentinel<Other>& other) : end_(other.base()) {}
    template <class Other> requires assignable_from<End&, const Other&>
    constexpr move_sentinel& operator=(const move_sentinel<Other>& other) {
        return void(end_ = other.base()), *this;
    }
    constexpr End base() const { return end_; }
};
#endif

template <class Iterator> class move_iterator GLASSC_SINCE_20( : public __glassc::moved_category<Iterator>) {
    Iterator current_;

public:
    using iterator_type = Iterator;
    using pointer = Iterator;
#if __cplusplus >= 202002L
    using iterator_concept = __glassc::strongest_tag<Iterator>;
    using value_type = iter_value_t<Iterator>;
    using difference_type = iter_difference_t<Iterator>;
    using reference = iter_rvalue_reference_t<Iterator>;
#else
    using iterator_category = __glassc::category_of<Iterator>;
    using value_type = __glassc::value_of<Iterator>;
    using difference_type = __glassc::difference_of<Iterator>;
    using reference = conditional_t<__is_reference(typename iterator_traits<Iterator>::reference),
                                    __remove_reference_t(typename iterator_traits<Iterator>::reference)&&,
                                    typename iterator_traits<Iterator>::reference>;
#endif

    constexpr move_iterator() GLASSC_SINCE_20(requires(__is_constructible(Iterator))) : current_() {}
    constexpr explicit move_iterator(Iterator position) : current_(std::move(position)) {}
    template <class Other, __glassc::when<__is_convertible(const Other&, Iterator)> = 0>
    constexpr move_iterator(const move_iterator<Other>& other) : current_(other.base()) {}

#if __cplusplus >= 202002L
    constexpr const Iterator& base() const& noexcept { return current_; }
    constexpr Iterator base() && { return std::move(current_); }
    constexpr reference operator*() const { return ranges::iter_move(current_); }
    constexpr reference operator[](difference_type index) const { return ranges::iter_move(current_ + index); }
    constexpr void operator++(int) requires(!forward_iterator<Iterator>)
    {
        ++current_;
    }

    template <sentinel_for<Iterator> End>
    friend constexpr bool operator==(const move_iterator& a, const move_sentinel<End>& b) {
        return a.current_ == b.base();
    }
    template <sized_sentinel_for<Iterator> End>
    friend constexpr difference_type operator-(const move_sentinel<End>& a, const move_iterator& b) {
        return a.base() - b.current_;
    }
    template <sized_sentinel_for<Iterator> End>
    friend constexpr difference_type operator-(const move_iterator& a, const move_sentinel<End>& b) {
        return a.current_ - b.base();
    }
    friend constexpr reference iter_move(const move_iterator& at) GLASSC_RETURNS(ranges::iter_move(at.current_))
    template <indirectly_swappable<Iterator> Other>
    friend constexpr void iter_swap(const move_iterator& a, const move_iterator<Other>& b)
        GLASSC_RETURNS(ranges::iter_swap(a.current_, b.base()))
#else
    constexpr Iterator base() const { return current_; }
    constexpr reference operator*() const { return static_cast<reference>(*current_); }
    constexpr reference operator[](difference_type index) const { return static_cast<reference>(current_[index]); }
#endif

    constexpr pointer operator->() const { return current_; }

    constexpr move_iterator& operator++() {
        ++current_;
        return *this;
    }
    constexpr move_iterator& operator--() {
        --current_;
        return *this;
    }
    constexpr move_iterator operator++(int) GLASSC_SINCE_20(requires forward_iterator<Iterator>) {
        return move_iterator(current_++);
    }
    constexpr move_iterator operator--(int) { return move_iterator(current_--); }
    constexpr move_iterator& operator+=(difference_type count) {
        current_ += count;
        return *this;
    }
    constexpr move_iterator& operator-=(difference_type count) {
        current_ -= count;
        return *this;
    }
    constexpr move_iterator operator+(difference_type count) const { return move_iterator(current_ + count); }
    constexpr move_iterator operator-(difference_type count) const { return move_iterator(current_ - count); }
    friend constexpr move_iterator operator+(difference_type count, const move_iterator& position) {
        return position + count;
    }

// As for reverse_iterator.
#define GLASSC_COMPARISON(op) \
    friend constexpr bool operator op(const move_iterator& a, const move_iterator& b) \
        GLASSC_SINCE_20(requires requires(const Iterator& at) { at op at; }) { \
        return a.current_ op b.current_; \
    }
    GLASSC_EACH_COMPARISON(GLASSC_COMPARISON)
#undef GLASSC_COMPARISON
};

#define GLASSC_BETWEEN(op) \
    template <class A, class B> \
    constexpr auto operator op(const move_iterator<A>& a, const move_iterator<B>& b)->decltype(a.base() op b.base()) { \
        return a.base() op b.base(); \
    }
GLASSC_EACH_COMPARISON(GLASSC_BETWEEN)
GLASSC_BETWEEN(-)
GLASSC_SINCE_20(GLASSC_BETWEEN(<=>))
#undef GLASSC_BETWEEN

#if __cplusplus >= 202002L
template <class A, class B> requires(!sized_sentinel_for<A, B>)
inline constexpr bool disable_sized_sentinel_for<move_iterator<A>, move_iterator<B>> = true;
#endif

template <class Iterator> constexpr move_iterator<Iterator> make_move_iterator(Iterator position) {
    return move_iterator<Iterator>(std::move(position));
}

} // namespace std
