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
        explicit name(Container& target) : container(std::addressof(target)) {} \
        name& operator=(const typename Container::value_type& value) { \
            container->push(value); \
            return *this; \
        } \
        name& operator=(typename Container::value_type&& value) { \
            container->push(std::move(value)); \
            return *this; \
        } \
        name& operator*() { return *this; } \
        name& operator++() { return *this; } \
        name operator++(int) { return *this; } \
    }; \
    template <class Container> name<Container> maker(Container& target) { return name<Container>(target); }

namespace std {

GLASSC_PUSHING_ITERATOR(back_insert_iterator, back_inserter, push_back)
GLASSC_PUSHING_ITERATOR(front_insert_iterator, front_inserter, push_front)

template <class Container> class insert_iterator : public iterator<output_iterator_tag, void, void, void, void> {
protected:
    Container* container;
    typename Container::iterator iter;

public:
    using container_type = Container;
    insert_iterator(Container& target, typename Container::iterator position)
        : container(std::addressof(target)), iter(position) {}
    insert_iterator& operator=(const typename Container::value_type& value) {
        ++(iter = container->insert(iter, value));
        return *this;
    }
    insert_iterator& operator=(typename Container::value_type&& value) {
        ++(iter = container->insert(iter, std::move(value)));
        return *this;
    }
    insert_iterator& operator*() { return *this; }
    insert_iterator& operator++() { return *this; }
    insert_iterator& operator++(int) { return *this; }
};

template <class Container>
insert_iterator<Container> inserter(Container& target, typename Container::iterator position) {
    return {target, position};
}

template <class Iterator> class move_iterator {
    using Read = typename iterator_traits<Iterator>::reference;

    Iterator current_;

public:
    using iterator_type = Iterator;
    using iterator_category = __glassc::category_of<Iterator>;
    using value_type = __glassc::value_of<Iterator>;
    using difference_type = __glassc::difference_of<Iterator>;
    using pointer = Iterator;
    using reference = conditional_t<__is_reference(Read), __remove_reference_t(Read)&&, Read>;

    constexpr move_iterator() : current_() {}
    constexpr explicit move_iterator(Iterator position) : current_(position) {}
    template <class Other, __glassc::when<__is_convertible(const Other&, Iterator)> = 0>
    constexpr move_iterator(const move_iterator<Other>& other) : current_(other.base()) {}

    constexpr Iterator base() const { return current_; }
    constexpr reference operator*() const { return static_cast<reference>(*current_); }
    constexpr pointer operator->() const { return current_; }
    constexpr reference operator[](difference_type index) const { return static_cast<reference>(current_[index]); }

    constexpr move_iterator& operator++() {
        ++current_;
        return *this;
    }
    constexpr move_iterator& operator--() {
        --current_;
        return *this;
    }
    constexpr move_iterator operator++(int) { return move_iterator(current_++); }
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
    friend constexpr difference_type operator-(const move_iterator& a, const move_iterator& b) {
        return a.current_ - b.current_;
    }

#define GLASSC_COMPARISON(op) \
    friend constexpr bool operator op(const move_iterator& a, const move_iterator& b) { \
        return a.current_ op b.current_; \
    }
    GLASSC_EACH_COMPARISON(GLASSC_COMPARISON)
#undef GLASSC_COMPARISON
};

template <class Iterator> constexpr move_iterator<Iterator> make_move_iterator(Iterator position) {
    return move_iterator<Iterator>(position);
}

} // namespace std
