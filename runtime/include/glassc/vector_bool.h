// vector<bool>, which packs its elements into the bits of 64-bit words [vector.bool].
#pragma once
#include <glassc/vector.h>

namespace std {

// Stands for one bit. Programs meet its name when `auto` fails to deduce bool, so it is g++'s.
class _Bit_reference {
    unsigned long* word_;
    unsigned long mask_;

public:
    GLASSC_CONSTEXPR20 _Bit_reference(unsigned long* block, unsigned long mask) noexcept : word_(block), mask_(mask) {}
    _Bit_reference(const _Bit_reference&) = default;

    GLASSC_CONSTEXPR20 operator bool() const noexcept { return *word_ & mask_; }
    GLASSC_CONSTEXPR20 _Bit_reference& operator=(bool value) noexcept {
        *word_ = value ? *word_ | mask_ : *word_ & ~mask_;
        return *this;
    }
    GLASSC_CONSTEXPR20 _Bit_reference& operator=(const _Bit_reference& other) noexcept { return *this = bool(other); }
    GLASSC_SINCE_23(constexpr const _Bit_reference& operator=(bool value)
                        const noexcept { return _Bit_reference(*this) = value, *this; })
    GLASSC_CONSTEXPR20 void flip() noexcept { *word_ ^= mask_; }
};

inline GLASSC_CONSTEXPR20 void swap(_Bit_reference a, _Bit_reference b) noexcept {
    bool held = a;
    a = b;
    b = held;
}

// The members of a vector<bool>'s iterator, whose class has libstdc++'s name.
#define GLASSC_BIT_ITERATOR(name, Reference, Pointer) \
    using iterator_category = random_access_iterator_tag; \
    using value_type = bool; \
    using difference_type = ptrdiff_t; \
    using pointer = Pointer; \
    using reference = Reference; \
\
    unsigned long* block = nullptr; \
    unsigned bit = 0; \
\
    name() = default; \
    GLASSC_CONSTEXPR20 name(unsigned long* block, unsigned bit) : block(block), bit(bit) {} \
\
    GLASSC_CONSTEXPR20 Reference operator*() const { return _Bit_reference(block, 1ul << bit); } \
    GLASSC_CONSTEXPR20 Reference operator[](ptrdiff_t index) const { return *(*this + index); } \
    GLASSC_CONSTEXPR20 name& operator+=(ptrdiff_t count) { \
        count += bit; \
        block += count >> 6; \
        bit = count & 63; \
        return *this; \
    } \
    GLASSC_RANDOM_ACCESS_STEPS(name) \
    GLASSC_CONSTEXPR20 name& operator++() { return *this += 1; } \
    GLASSC_CONSTEXPR20 name& operator--() { return *this += -1; } \
    friend GLASSC_CONSTEXPR20 ptrdiff_t operator-(name a, name b) { return (a.block - b.block) * 64 + a.bit - b.bit; } \
    friend GLASSC_CONSTEXPR20 bool operator==(name a, name b) { return a.block == b.block && a.bit == b.bit; }

struct _Bit_iterator {
    GLASSC_BIT_ITERATOR(_Bit_iterator, _Bit_reference, _Bit_reference*)
};

struct _Bit_const_iterator {
    GLASSC_BIT_ITERATOR(_Bit_const_iterator, bool, const bool*)
    GLASSC_CONSTEXPR20 _Bit_const_iterator(const _Bit_iterator& other) : block(other.block), bit(other.bit) {}
};

template <class Allocator> class vector<bool, Allocator> {
public:
    using value_type = bool;
    using reference = _Bit_reference;
    using const_reference = bool;
    using pointer = _Bit_reference*;
    using const_pointer = const bool*;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using iterator = _Bit_iterator;
    using const_iterator = _Bit_const_iterator;

    vector() = default;
    GLASSC_CONSTEXPR20 explicit vector(const Allocator& allocator) : allocator_(allocator) {}
    GLASSC_CONSTEXPR20 explicit vector(size_t count, const Allocator& allocator = Allocator())
        : vector(count, false, allocator) {}
    GLASSC_CONSTEXPR20 vector(size_t count, const bool& value, const Allocator& allocator = Allocator())
        : vector(allocator) {
        assign(count, value);
    }
    template <class Input, __glassc::if_iterator<Input> = 0>
    GLASSC_CONSTEXPR20 vector(Input first, Input last, const Allocator& allocator = Allocator()) : vector(allocator) {
        insert(end_, first, last);
    }
    GLASSC_CONSTEXPR20 vector(initializer_list<bool> values, const Allocator& allocator = Allocator())
        : vector(values.begin(), values.end(), allocator) {}
    GLASSC_CONSTEXPR20 vector(const vector& other)
        : vector(other, __glassc::allocator_for_copy(other.get_allocator())) {}
    GLASSC_CONSTEXPR20 vector(const vector& other, const Allocator& allocator) : vector(allocator) {
        reserve(other.size());
        std::copy(other.begin_.block, other.used_limit(), begin_.block);
        end_ += other.size();
    }
    GLASSC_CONSTEXPR20 vector(vector&& other) noexcept : allocator_(other.allocator_) { swap_contents(other); }
    GLASSC_CONSTEXPR20 ~vector() {
        if (limit_) allocator_.deallocate(begin_.block, limit_ - begin_.block);
    }

    GLASSC_SEQUENCE(vector)
    GLASSC_SINCE_23(GLASSC_RANGE_INSERTION(vector, void))

    GLASSC_CONSTEXPR20 void assign(size_t count, const bool& value) {
        if (count > capacity()) reallocate(grown_capacity(count - size()));
        end_ = begin_ + count;
        std::fill(begin_.block, used_limit(), value ? ~0ul : 0ul);
    }
    template <class Input, __glassc::if_iterator<Input> = 0> GLASSC_CONSTEXPR20 void assign(Input first, Input last) {
        __glassc::overwrite(*this, first, last);
    }

    GLASSC_CONSTEXPR20 iterator begin() noexcept { return begin_; }
    GLASSC_CONSTEXPR20 iterator end() noexcept { return end_; }
    GLASSC_CONSTEXPR20 const_iterator begin() const noexcept { return begin_; }
    GLASSC_CONSTEXPR20 const_iterator end() const noexcept { return end_; }
    GLASSC_REVERSIBLE_RANGE(GLASSC_CONSTEXPR20)

    GLASSC_CONSTEXPR20 bool empty() const noexcept { return begin_ == end_; }
    GLASSC_CONSTEXPR20 size_t size() const noexcept { return end_ - begin_; }
    GLASSC_CONSTEXPR20 size_t capacity() const noexcept { return (limit_ - begin_.block) * 64; }
    GLASSC_CONSTEXPR20 size_t max_size() const noexcept { return __PTRDIFF_MAX__ - 63; }

    GLASSC_CONSTEXPR20 reference operator[](size_t index) {
        return reference(begin_.block + index / 64, 1ul << index % 64);
    }
    GLASSC_CONSTEXPR20 bool operator[](size_t index) const { return begin_.block[index / 64] >> index % 64 & 1; }
    GLASSC_CONSTEXPR20 reference at(size_t index) { return (*this)[checked(index)]; }
    GLASSC_CONSTEXPR20 bool at(size_t index) const { return (*this)[checked(index)]; }
    GLASSC_CONSTEXPR20 reference front() { return *begin_; }
    GLASSC_CONSTEXPR20 bool front() const { return *begin_; }
    GLASSC_CONSTEXPR20 reference back() { return end_[-1]; }
    GLASSC_CONSTEXPR20 bool back() const { return end_[-1]; }

    GLASSC_CONSTEXPR20 void reserve(size_t count) {
        if (count > max_size()) __throw_length_error("vector::reserve");
        if (count > capacity()) reallocate(count);
    }
    GLASSC_CONSTEXPR20 void shrink_to_fit() { vector(*this).swap_contents(*this); }
    GLASSC_CONSTEXPR20 void resize(size_t count, bool value = false) {
        if (count < size()) end_ = begin_ + count;
        else insert(end_, count - size(), value);
    }

    GLASSC_CONSTEXPR20 void push_back(bool value) {
        if (end_.block == limit_) reallocate(grown_capacity(1));
        *end_++ = value;
    }
    template <class... Args> GLASSC_CONSTEXPR20 reference emplace_back(Args&&... args) {
        return push_back(bool(args...)), back();
    }
    GLASSC_CONSTEXPR20 void pop_back() { --end_; }

    template <class... Args> GLASSC_CONSTEXPR20 iterator emplace(const_iterator position, Args&&... args) {
        return insert(position, 1, bool(args...));
    }
    GLASSC_CONSTEXPR20 iterator insert(const_iterator position, const bool& value) {
        return insert(position, 1, value);
    }
    GLASSC_CONSTEXPR20 iterator insert(const_iterator position, initializer_list<bool> values) {
        return insert(position, values.begin(), values.end());
    }
    GLASSC_CONSTEXPR20 iterator insert(const_iterator position, size_t count, const bool& value) {
        iterator gap = open_gap(position, count);
        std::fill_n(gap, count, value);
        return gap;
    }
    template <class Input, __glassc::if_iterator<Input> = 0>
    GLASSC_CONSTEXPR20 iterator insert(const_iterator position, Input first, Input last) {
        size_t index = position - cbegin();
        if constexpr (__glassc::is_forward_iterator<Input>)
            std::copy(first, last, open_gap(position, std::distance(first, last)));
        else
            for (size_t next = index; first != last; ++first) insert(begin_ + next++, *first);
        return begin_ + index;
    }

    GLASSC_CONSTEXPR20 iterator erase(const_iterator position) { return erase(position, position + 1); }
    GLASSC_CONSTEXPR20 iterator erase(const_iterator first, const_iterator last) {
        iterator gap(first.block, first.bit);
        end_ = std::copy(last, cend(), gap);
        return gap;
    }
    GLASSC_CONSTEXPR20 void clear() noexcept { end_ = begin_; }

    GLASSC_CONSTEXPR20 void flip() noexcept {
        for (unsigned long* block = begin_.block; block != used_limit(); ++block) *block = ~*block;
    }
    static GLASSC_CONSTEXPR20 void swap(reference a, reference b) noexcept {
        std::swap(_Bit_reference(a), _Bit_reference(b));
    }

private:
    friend struct hash<vector>;

    [[no_unique_address]] __glassc::rebound<Allocator, unsigned long> allocator_;
    iterator begin_;
    iterator end_;
    unsigned long* limit_ = nullptr;

    GLASSC_CONSTEXPR20 void swap_contents(vector& other) noexcept {
        std::swap(begin_, other.begin_);
        std::swap(end_, other.end_);
        std::swap(limit_, other.limit_);
    }

    GLASSC_CONSTEXPR20 unsigned long* used_limit() const { return end_.block + (end_.bit != 0); }

    GLASSC_CONSTEXPR20 size_t checked(size_t index) const {
        if (index >= size())
            __throw_out_of_range_fmt("vector<bool>::_M_range_check: __n (which is %zu) >= this->size() (which is %zu)",
                                     index, size());
        return index;
    }

    GLASSC_CONSTEXPR20 size_t grown_capacity(size_t extra) const {
        if (extra > max_size() - size()) __throw_length_error("vector<bool>::_M_fill_insert");
        return size() + std::max(size(), extra);
    }

    GLASSC_CONSTEXPR20 void reallocate(size_t bits) {
        size_t words = (bits + 63) / 64;
        vector grown(get_allocator());
        grown.begin_.block = allocator_.allocate(words);
        grown.limit_ = grown.begin_.block + words;
        if (!GLASSC_AT_RUN_TIME)
            for (size_t index = 0; index < words; ++index) ::new ((void*)(grown.begin_.block + index)) unsigned long();
        grown.end_ = grown.begin_ + size();
        std::copy(begin_.block, used_limit(), grown.begin_.block);
        swap_contents(grown);
    }

    GLASSC_CONSTEXPR20 iterator open_gap(const_iterator position, size_t count) {
        size_t index = position - cbegin();
        if (count > capacity() - size()) reallocate(grown_capacity(count));
        std::copy_backward(begin_ + index, end_, end_ + count);
        end_ += count;
        return begin_ + index;
    }
};

template <class Allocator> struct hash<vector<bool, Allocator>> : __hash_base<size_t, vector<bool, Allocator>> {
    size_t operator()(const vector<bool, Allocator>& bits) const noexcept {
        size_t words = bits.size() / 64, rest = bits.size() % 64;
        size_t code = words ? __glassc::hash_bytes(bits.begin_.block, words * 8) : 0;
        if (!rest) return code;
        unsigned long tail = *bits.end_.block & ~(~0ul << rest);
        return words ? _Hash_bytes(&tail, (rest + 7) / 8, code) : __glassc::hash_bytes(&tail, (rest + 7) / 8);
    }
};

} // namespace std
