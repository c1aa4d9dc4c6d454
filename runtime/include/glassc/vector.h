// A growing array [vector]: three pointers into one block.
//
//     begin_            end_          limit_
//     | elements ...... | raw memory  |
//
// When the block is full, the elements move to one of twice the size.
#pragma once
#include <glassc/common.h>
#include <glassc/container.h>
#if __cplusplus >= 202002L
#define __cpp_lib_constexpr_vector 201907L
#endif

namespace std {

template <class T, class Allocator = allocator<T>> class vector {
    [[no_unique_address]] Allocator allocator_;
    T* begin_ = nullptr;
    T* end_ = nullptr;
    T* limit_ = nullptr;

public:
    GLASSC_ELEMENT_TYPES(T)
    using iterator = __gnu_cxx::__normal_iterator<T*, vector>;
    using const_iterator = __gnu_cxx::__normal_iterator<const T*, vector>;

    // The others delegate to one of the first two, so that the destructor runs if an element's constructor throws.
    vector() = default;
    GLASSC_CONSTEXPR20 explicit vector(const Allocator& allocator) noexcept : allocator_(allocator) {}
    GLASSC_CONSTEXPR20 explicit vector(size_t count, const Allocator& allocator = Allocator()) : vector(allocator) {
        allocate_first(count);
        construct_copies(end_, count);
    }
    GLASSC_CONSTEXPR20 vector(size_t count, const T& value, const Allocator& allocator = Allocator())
        : vector(allocator) {
        allocate_first(count);
        construct_copies(end_, count, value);
    }
    template <class Input, __glassc::if_iterator<Input> = 0>
    GLASSC_CONSTEXPR20 vector(Input first, Input last, const Allocator& allocator = Allocator()) : vector(allocator) {
        initialize(first, last);
    }
    GLASSC_CONSTEXPR20 vector(initializer_list<T> values, const Allocator& allocator = Allocator())
        : vector(allocator) {
        initialize(values.begin(), values.end());
    }
    GLASSC_CONSTEXPR20 vector(const vector& other) : vector(__glassc::allocator_for_copy(other.allocator_)) {
        initialize<const T*>(other.begin_, other.end_);
    }
    GLASSC_CONSTEXPR20 vector(const vector& other, const __glassc::undeduced<Allocator>& allocator)
        : vector(other.begin(), other.end(), allocator) {}
    GLASSC_CONSTEXPR20 vector(vector&& other) noexcept
        : allocator_(std::move(other.allocator_)), begin_(other.begin_), end_(other.end_), limit_(other.limit_) {
        other.begin_ = other.end_ = other.limit_ = nullptr;
    }
    GLASSC_CONSTEXPR20 ~vector() {
        __glassc::destroy_with(allocator_, begin_, end_);
        if (begin_) allocator_.deallocate(begin_, limit_ - begin_);
    }

    GLASSC_SEQUENCE(vector)
    GLASSC_SINCE_23(GLASSC_RANGE_INSERTION(vector, void))

    GLASSC_CONSTEXPR20 void assign(size_t count, const T& value) {
        if (count > capacity()) return vector(count, value, allocator_).swap_contents(*this);
        std::fill(begin_, count < size() ? begin_ + count : end_, value);
        if (count < size()) truncate(begin_ + count);
        else construct_copies(end_, count - size(), value);
    }
    template <class Input, __glassc::if_iterator<Input> = 0> GLASSC_CONSTEXPR20 void assign(Input first, Input last) {
        if constexpr (__glassc::is_wrapped<Input>) {
            assign(first.base(), last.base());
        } else if constexpr (__glassc::is_forward_iterator<Input>) {
            size_t count = std::distance(first, last);
            if (count > capacity()) {
                vector(first, last, allocator_).swap_contents(*this);
            } else if (count <= size()) {
                truncate(std::copy(first, last, begin_));
            } else {
                Input middle = std::next(first, size());
                std::copy(first, middle, begin_);
                end_ = __glassc::construct_range<decltype(*first)>(allocator_, middle, last, end_);
            }
        } else {
            __glassc::overwrite(*this, first, last);
        }
    }

    GLASSC_CONSTEXPR20 iterator begin() noexcept { return iterator(begin_); }
    GLASSC_CONSTEXPR20 iterator end() noexcept { return iterator(end_); }
    GLASSC_CONSTEXPR20 const_iterator begin() const noexcept { return const_iterator(begin_); }
    GLASSC_CONSTEXPR20 const_iterator end() const noexcept { return const_iterator(end_); }
    GLASSC_REVERSIBLE_RANGE()

    GLASSC_CONSTEXPR20 bool empty() const noexcept { return begin_ == end_; }
    GLASSC_CONSTEXPR20 size_t size() const noexcept { return end_ - begin_; }
    GLASSC_CONSTEXPR20 size_t capacity() const noexcept { return limit_ - begin_; }
    GLASSC_CONSTEXPR20 size_t max_size() const noexcept { return __PTRDIFF_MAX__ / sizeof(T); }

    GLASSC_CONSTEXPR20 T& operator[](size_t index) noexcept { return begin_[index]; }
    GLASSC_CONSTEXPR20 const T& operator[](size_t index) const noexcept { return begin_[index]; }
    GLASSC_CONSTEXPR20 T& at(size_t index) { return *checked(index); }
    GLASSC_CONSTEXPR20 const T& at(size_t index) const { return *checked(index); }
    GLASSC_CONSTEXPR20 T& front() noexcept { return *begin_; }
    GLASSC_CONSTEXPR20 const T& front() const noexcept { return *begin_; }
    GLASSC_CONSTEXPR20 T& back() noexcept { return end_[-1]; }
    GLASSC_CONSTEXPR20 const T& back() const noexcept { return end_[-1]; }
    GLASSC_CONSTEXPR20 T* data() noexcept { return begin_; }
    GLASSC_CONSTEXPR20 const T* data() const noexcept { return begin_; }

    GLASSC_CONSTEXPR20 void reserve(size_t count) {
        if (count > max_size()) __throw_length_error("vector::reserve");
        if (count <= capacity()) return;
        owned_block block(allocator_, count, size());
        relocate_around(block, end_);
    }
    GLASSC_CONSTEXPR20 void shrink_to_fit() {
        if (end_ == limit_) return;
        owned_block block(allocator_, size(), size());
        transfer_around(block, end_);
    }
    GLASSC_CONSTEXPR20 void resize(size_t count) {
        if (count <= size()) return truncate(begin_ + count);
        count -= size();
        if (count <= size_t(limit_ - end_)) return append_copies(count);
        owned_block block(allocator_, grown_capacity(count, "vector::_M_default_append"), size());
        construct_copies(block.last, count);
        relocate_around(block, end_);
    }
    GLASSC_CONSTEXPR20 void resize(size_t count, const T& value) {
        if (count <= size()) truncate(begin_ + count);
        else insert(end(), count - size(), value);
    }

    GLASSC_CONSTEXPR20 void push_back(const T& value) { emplace_back(value); }
    GLASSC_CONSTEXPR20 void push_back(T&& value) { emplace_back(std::move(value)); }
    template <class... Args> GLASSC_CONSTEXPR20 T& emplace_back(Args&&... args) {
        T* place = end_;
        if (place == limit_) return grow_and_emplace(place, std::forward<Args>(args)...), back();
        __glassc::construct_with(allocator_, place, std::forward<Args>(args)...);
        end_ = place + 1;
        return *place;
    }
    GLASSC_CONSTEXPR20 void pop_back() noexcept { __glassc::destroy_with(allocator_, --end_); }

    template <class... Args> GLASSC_CONSTEXPR20 iterator emplace(const_iterator position, Args&&... args) {
        size_t index = position.base() - begin_;
        if (end_ == limit_) grow_and_emplace(begin_ + index, std::forward<Args>(args)...);
        else if (index == size()) emplace_back(std::forward<Args>(args)...);
        else if constexpr (sizeof...(Args) == 1 && (__is_same(Args, T) && ...))
            shift_and_assign(begin_ + index, std::forward<Args>(args)...);
        else {
            T value = __glassc::make_value<T>(
                std::forward<Args>(args)...); // The arguments may refer to elements that are about to shift.
            shift_and_assign(begin_ + index, std::move(value));
        }
        return iterator(begin_ + index);
    }
    GLASSC_CONSTEXPR20 iterator insert(const_iterator position, const T& value) { return emplace(position, value); }
    GLASSC_CONSTEXPR20 iterator insert(const_iterator position, T&& value) {
        return emplace(position, std::move(value));
    }
    GLASSC_CONSTEXPR20 iterator insert(const_iterator position, initializer_list<T> values) {
        return insert(position, values.begin(), values.end());
    }
    GLASSC_CONSTEXPR20 iterator insert(const_iterator position, size_t count, const T& value) {
        size_t index = position.base() - begin_;
        if (count > size_t(limit_ - end_)) {
            owned_block block(allocator_, grown_capacity(count, "vector::_M_fill_insert"), index);
            construct_copies(block.last, count, value);
            transfer_around(block, begin_ + index);
        } else if (__is_scalar(T) && index == size()) {
            construct_copies(end_, count, value);
        } else if (count) {
            T copy(value);
            insert_in_place(begin_ + index, repeater(copy, 0), repeater(copy, count), count);
        }
        return iterator(begin_ + index);
    }
    template <class Input, __glassc::if_iterator<Input> = 0>
    GLASSC_CONSTEXPR20 iterator insert(const_iterator position, Input first, Input last) {
        size_t index = position.base() - begin_;
        if constexpr (__glassc::is_wrapped<Input>) {
            insert(position, first.base(), last.base());
        } else if constexpr (__glassc::is_forward_iterator<Input>) {
            size_t count = std::distance(first, last);
            if (count > size_t(limit_ - end_)) grow_and_insert(begin_ + index, first, last, count);
            else if (count) insert_in_place(begin_ + index, first, last, count);
        } else if (index == size()) {
            for (; first != last; ++first) emplace_back(*first);
        } else {
            vector gathered(first, last, allocator_);
            insert(position, std::make_move_iterator(gathered.begin_), std::make_move_iterator(gathered.end_));
        }
        return iterator(begin_ + index);
    }

    GLASSC_CONSTEXPR20 iterator erase(const_iterator position) {
        return erase(position, const_iterator(position.base() + 1));
    }
    GLASSC_CONSTEXPR20 iterator erase(const_iterator first, const_iterator last) {
        T* gap = const_cast<T*>(first.base());
        T* rest = const_cast<T*>(last.base());
        if (gap != rest) truncate(std::move(rest, end_, gap));
        return iterator(gap);
    }
    GLASSC_CONSTEXPR20 void clear() noexcept { truncate(begin_); }

private:
    using repeater = __glassc::repeat_iterator<T>;

    // Owns a block while the vector moves in or out of it. Only [first, last) holds elements.
    struct owned_block {
        Allocator& allocator;
        T* memory;
        size_t capacity;
        T* first;
        T* last;

        GLASSC_CONSTEXPR20 owned_block(Allocator& allocator, size_t capacity, size_t start)
            : allocator(allocator), memory(capacity ? allocator.allocate(capacity) : nullptr), capacity(capacity),
              first(memory + start), last(first) {}
        GLASSC_CONSTEXPR20 ~owned_block() {
            __glassc::destroy_with(allocator, first, last);
            if (memory) allocator.deallocate(memory, capacity);
        }
    };

    GLASSC_CONSTEXPR20 void swap_contents(vector& other) noexcept {
        std::swap(begin_, other.begin_);
        std::swap(end_, other.end_);
        std::swap(limit_, other.limit_);
    }

    GLASSC_CONSTEXPR20 T* checked(size_t index) const {
        if (index >= size())
            __throw_out_of_range_fmt("vector::_M_range_check: __n (which is %zu) >= this->size() (which is %zu)", index,
                                     size());
        return begin_ + index;
    }

    GLASSC_CONSTEXPR20 void allocate_first(size_t count) {
        if (count > __PTRDIFF_MAX__ / sizeof(T))
            __throw_length_error("cannot create std::vector larger than max_size()");
        if (count) limit_ = (begin_ = end_ = allocator_.allocate(count)) + count;
    }

    template <class Input> GLASSC_CONSTEXPR20 void initialize(Input first, Input last) {
        if constexpr (__glassc::is_wrapped<Input>) {
            initialize(first.base(), last.base());
        } else if constexpr (__glassc::is_forward_iterator<Input>) {
            allocate_first(std::distance(first, last));
            end_ = __glassc::construct_range<decltype(*first)>(allocator_, first, last, begin_);
        } else {
            for (; first != last; ++first) emplace_back(*first);
        }
    }

    // Constructs elements at `end`, which always stays just past the last one made.
    template <class... Value> GLASSC_CONSTEXPR20 void construct_copies(T*& end, size_t count, const Value&... value) {
        if constexpr (__glassc::is_default_allocator<Allocator> && __is_scalar(T)) {
            if (GLASSC_AT_RUN_TIME) return std::fill(end, end + count, T(value...)), void(end += count);
        }
        for (; count; --count, ++end) __glassc::construct_with(allocator_, end, value...);
    }

    // Adds all the elements or none.
    GLASSC_CONSTEXPR20 void append_copies(size_t count) {
        owned_block added(allocator_, 0, 0);
        added.first = added.last = end_;
        construct_copies(added.last, count);
        end_ = added.first = added.last;
    }

    GLASSC_CONSTEXPR20 void truncate(T* new_end) noexcept {
        __glassc::destroy_with(allocator_, new_end, end_);
        end_ = new_end;
    }

    GLASSC_CONSTEXPR20 size_t grown_capacity(size_t extra, const char* operation) const {
        size_t count = end_ - begin_, most = __PTRDIFF_MAX__ / sizeof(T);
        if (extra > most - count) __throw_length_error(operation);
        count += count < extra ? extra : count;
        return count < most ? count : most;
    }

    // The new element comes first, since the arguments may refer to old ones.
    template <class... Args>
    [[gnu::noinline, gnu::cold]] GLASSC_CONSTEXPR20 void grow_and_emplace(T* position, Args&&... args) {
        owned_block block(allocator_, grown_capacity(1, "vector::_M_realloc_insert"), position - begin_);
        __glassc::construct_with(allocator_, block.last, std::forward<Args>(args)...);
        ++block.last;
        relocate_around(block, position);
    }

    template <class Forward>
    GLASSC_CONSTEXPR20 void grow_and_insert(T* position, Forward first, Forward last, size_t count) {
        owned_block block(allocator_, grown_capacity(count, "vector::_M_range_insert"), 0);
        block.last = transfer(begin_, position, block.last);
        block.last = __glassc::construct_range<decltype(*first)>(allocator_, first, last, block.last);
        block.last = transfer(position, end_, block.last);
        trade(block);
    }

    // Brings the elements into a block, before and after the new ones that it holds for `position`.
    // If moving cannot throw, each old element is destroyed as soon as it has moved.
    GLASSC_CONSTEXPR20 void relocate_around(owned_block& block, T* position) {
        if constexpr (__is_nothrow_constructible(T, T&&)) {
            relocate(begin_, position, block.memory);
            block.last = relocate(position, end_, block.last);
            end_ = begin_;
            trade(block);
        } else {
            transfer_around(block, position);
        }
    }

    // The same, but the old elements stay until all have arrived, so an exception leaves the vector as it was.
    GLASSC_CONSTEXPR20 void transfer_around(owned_block& block, T* position) {
        transfer(begin_, position, block.memory);
        block.first = block.memory;
        block.last = transfer(position, end_, block.last);
        trade(block);
    }

    GLASSC_CONSTEXPR20 T* relocate(T* first, T* last, T* out) noexcept {
        if constexpr (__glassc::is_default_allocator<Allocator> && __is_trivially_copyable(T)) {
            return __glassc::construct_copies_of(first, last, out);
        } else {
            for (; first != last; ++first, ++out) {
                __glassc::construct_with(allocator_, out, std::move(*first));
                __glassc::destroy_with(allocator_, first);
            }
            return out;
        }
    }

    GLASSC_CONSTEXPR20 T* transfer(T* first, T* last, T* out) {
        return __glassc::construct_range<__glassc::safely_moved<T>>(allocator_, first, last, out);
    }

    // Takes the new block, and leaves the old one in its place to be destroyed.
    GLASSC_CONSTEXPR20 void trade(owned_block& block) noexcept {
        T *memory = block.memory, *last = block.last, *limit = memory + block.capacity;
        block.memory = block.first = begin_;
        block.last = end_;
        block.capacity = limit_ - begin_;
        begin_ = memory;
        end_ = last;
        limit_ = limit;
    }

    GLASSC_CONSTEXPR20 void shift_and_assign(T* position, T&& value) {
        __glassc::construct_with(allocator_, end_, std::move(end_[-1]));
        ++end_;
        std::move_backward(position, end_ - 2, end_ - 1);
        *position = std::move(value);
    }

    // Whatever lands past the old end is constructed; whatever lands before it is assigned.
    template <class Forward>
    GLASSC_CONSTEXPR20 void insert_in_place(T* position, Forward first, Forward last, size_t count) {
        T* old_end = end_;
        if (size_t after = old_end - position; after > count) {
            end_ = __glassc::construct_range<T&&>(allocator_, old_end - count, old_end, end_);
            std::move_backward(position, old_end - count, old_end);
            std::copy(first, last, position);
        } else {
            Forward middle = std::next(first, after);
            end_ = __glassc::construct_range<decltype(*first)>(allocator_, middle, last, end_);
            end_ = __glassc::construct_range<T&&>(allocator_, position, old_end, end_);
            std::copy(first, middle, position);
        }
    }
};

GLASSC_SEQUENCE_GUIDE(vector)
GLASSC_SEQUENCE_FUNCTIONS(vector)

} // namespace std
