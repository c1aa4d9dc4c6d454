// The class basic_string [basic.string].
//
// For char and wchar_t the members are taken from libstdc++.so, unless they are templates or get inlined. The bodies
// here therefore do exactly what those do, down to the capacity and the messages of the exceptions. Every change
// comes down to the few members that glassc/string_storage.h defines.
#pragma once

#include <glassc/common.h>
#include <string_view>
#if __cplusplus > 202002L
#include <glassc/portable/ranges/insertion.h>
#endif

// Marks a member that glassc/string_storage.h defines.
#define GLASSC_IN_LIBRARY GLASSC_SINCE_20([[gnu::noinline]] constexpr)

namespace std {
inline namespace __cxx11 {

template <class Char, class Traits, class Allocator> class basic_string {
    using text_view = basic_string_view<Char, Traits>;

    // A class, other than a string, that converts to a view. The cheap tests come first and turn most arguments away.
    template <class T>
    using if_view = enable_if_t<__is_convertible(const enable_if_t<__is_class(T) && !__is_base_of(basic_string, T), T>&,
                                                 text_view) &&
                                !__is_convertible(const T&, const Char*)>;

public:
    using traits_type = Traits;
    using value_type = Char;
    using allocator_type = Allocator;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using reference = Char&;
    using const_reference = const Char&;
    using pointer = Char*;
    using const_pointer = const Char*;
    using iterator = __gnu_cxx::__normal_iterator<Char*, basic_string>;
    using const_iterator = __gnu_cxx::__normal_iterator<const Char*, basic_string>;
    using reverse_iterator = std::reverse_iterator<iterator>;
    using const_reverse_iterator = std::reverse_iterator<const_iterator>;

    static constexpr size_t npos = -1;

    // Construction and assignment

    GLASSC_CONSTEXPR20 basic_string() noexcept { start_empty(); }
    GLASSC_CONSTEXPR20 explicit basic_string(const Allocator& allocator) noexcept : allocator_(allocator) {
        start_empty();
    }
    GLASSC_CONSTEXPR20 basic_string(const Char* text, const __glassc::undeduced<Allocator>& allocator = Allocator())
        : allocator_(allocator) {
        if (!text) __throw_logic_error("basic_string: construction from null is not valid");
        start_with(text, Traits::length(text));
    }
    GLASSC_IN_LIBRARY basic_string(const Char* text, size_t count, const Allocator& allocator = Allocator());
    GLASSC_IN_LIBRARY basic_string(size_t count, Char character, const Allocator& allocator = Allocator());
    GLASSC_CONSTEXPR20 basic_string(initializer_list<Char> list, const Allocator& allocator = Allocator())
        : basic_string(list.begin(), list.size(), allocator) {}
    GLASSC_CONSTEXPR20 basic_string(const basic_string& other) : allocator_(other.allocator_) {
        start_with(other.data_, other.size_);
    }
    GLASSC_CONSTEXPR20 basic_string(const basic_string& other, const Allocator& allocator)
        : basic_string(other.data_, other.size_, allocator) {}
    GLASSC_CONSTEXPR20 basic_string(const basic_string& other, size_t start, const Allocator& allocator = Allocator())
        : basic_string(other.data_ + start, other.available(start, npos, "basic_string::basic_string"), allocator) {}
    GLASSC_CONSTEXPR20 basic_string(const basic_string& other, size_t start, size_t count)
        : basic_string(other.data_ + start, other.available(start, count, "basic_string::basic_string")) {}
    GLASSC_CONSTEXPR20 basic_string(basic_string&& other) noexcept : allocator_(other.allocator_) { take_text(other); }

    template <class Input, __glassc::if_iterator<Input> = 0>
    GLASSC_CONSTEXPR20 basic_string(Input first, Input last, const Allocator& allocator = Allocator())
        : basic_string(allocator) {
        if constexpr (__glassc::is_forward_iterator<Input>) {
            allocate_exactly(std::distance(first, last));
            for (Char* to = data_; first != last; ++first) *to++ = *first;
        } else {
            for (; first != last; ++first) push_back(*first);
        }
    }

    GLASSC_CONSTEXPR20 ~basic_string() { free_text(); }

    GLASSC_CONSTEXPR20 basic_string& operator=(const basic_string& other) { return assign(other); }
    GLASSC_IN_LIBRARY basic_string& operator=(basic_string&& other) noexcept;
    GLASSC_CONSTEXPR20 basic_string& operator=(const Char* text) { return assign(text); }
    GLASSC_CONSTEXPR20 basic_string& operator=(Char character) { return assign(1, character); }
    GLASSC_CONSTEXPR20 basic_string& operator=(initializer_list<Char> list) { return assign(list); }

    GLASSC_CONSTEXPR20 basic_string& assign(const basic_string& other) { return assign(other.data_, other.size_); }
    GLASSC_CONSTEXPR20 basic_string& assign(basic_string&& other) noexcept { return *this = std::move(other); }
    GLASSC_CONSTEXPR20 basic_string& assign(const basic_string& other, size_t start, size_t count = npos) {
        return assign(other.data_ + start, other.available(start, count, "basic_string::assign"));
    }
    GLASSC_CONSTEXPR20 basic_string& assign(const Char* text, size_t count) { return replace(0, size_, text, count); }
    GLASSC_CONSTEXPR20 basic_string& assign(const Char* text) { return assign(text, Traits::length(text)); }
    GLASSC_CONSTEXPR20 basic_string& assign(size_t count, Char character) {
        return replace(0, size_, count, character);
    }
    GLASSC_CONSTEXPR20 basic_string& assign(initializer_list<Char> list) { return assign(list.begin(), list.size()); }
    template <class Input, __glassc::if_iterator<Input> = 0>
    GLASSC_CONSTEXPR20 basic_string& assign(Input first, Input last) {
        return replace(begin(), end(), first, last);
    }

    GLASSC_IN_LIBRARY void swap(basic_string& other) noexcept;
    GLASSC_CONSTEXPR20 Allocator get_allocator() const noexcept { return allocator_; }

    // Access

    GLASSC_CONSTEXPR20 iterator begin() noexcept { return iterator(data_); }
    GLASSC_CONSTEXPR20 iterator end() noexcept { return iterator(data_ + size_); }
    GLASSC_CONSTEXPR20 const_iterator begin() const noexcept { return const_iterator(data_); }
    GLASSC_CONSTEXPR20 const_iterator end() const noexcept { return const_iterator(data_ + size_); }
    GLASSC_CONSTEXPR20 const_iterator cbegin() const noexcept { return begin(); }
    GLASSC_CONSTEXPR20 const_iterator cend() const noexcept { return end(); }
    GLASSC_CONSTEXPR20 reverse_iterator rbegin() noexcept { return reverse_iterator(end()); }
    GLASSC_CONSTEXPR20 reverse_iterator rend() noexcept { return reverse_iterator(begin()); }
    GLASSC_CONSTEXPR20 const_reverse_iterator rbegin() const noexcept { return const_reverse_iterator(end()); }
    GLASSC_CONSTEXPR20 const_reverse_iterator rend() const noexcept { return const_reverse_iterator(begin()); }
    GLASSC_CONSTEXPR20 const_reverse_iterator crbegin() const noexcept { return rbegin(); }
    GLASSC_CONSTEXPR20 const_reverse_iterator crend() const noexcept { return rend(); }

    GLASSC_CONSTEXPR20 Char& operator[](size_t index) noexcept { return data_[index]; }
    GLASSC_CONSTEXPR20 const Char& operator[](size_t index) const noexcept { return data_[index]; }
    GLASSC_CONSTEXPR20 Char& at(size_t index) { return checked(index); }
    GLASSC_CONSTEXPR20 const Char& at(size_t index) const { return checked(index); }
    GLASSC_CONSTEXPR20 Char& front() noexcept { return data_[0]; }
    GLASSC_CONSTEXPR20 const Char& front() const noexcept { return data_[0]; }
    GLASSC_CONSTEXPR20 Char& back() noexcept { return data_[size_ - 1]; }
    GLASSC_CONSTEXPR20 const Char& back() const noexcept { return data_[size_ - 1]; }
    GLASSC_CONSTEXPR20 Char* data() noexcept { return data_; }
    GLASSC_CONSTEXPR20 const Char* data() const noexcept { return data_; }
    GLASSC_CONSTEXPR20 const Char* c_str() const noexcept { return data_; }
    GLASSC_CONSTEXPR20 operator text_view() const noexcept { return text_view(data_, size_); }

    GLASSC_CONSTEXPR20 basic_string substr(size_t start = 0, size_t count = npos) const {
        count = available(start, count, "basic_string::substr");
        basic_string part;
        part.start_with(data_ + start, count);
        return part;
    }

    GLASSC_CONSTEXPR20 size_t copy(Char* to, size_t count, size_t start = 0) const {
        count = available(start, count, "basic_string::copy");
        Traits::copy(to, data_ + start, count);
        return count;
    }

    // Size

    GLASSC_CONSTEXPR20 size_t size() const noexcept { return size_; }
    GLASSC_CONSTEXPR20 size_t length() const noexcept { return size_; }
    GLASSC_CONSTEXPR20 bool empty() const noexcept { return size_ == 0; }
    // The library's own gives another number in later releases.
    [[gnu::always_inline]] GLASSC_CONSTEXPR20 size_t max_size() const noexcept {
        return (PTRDIFF_MAX / sizeof(Char) - 1) / 2;
    }
    GLASSC_CONSTEXPR20 size_t capacity() const noexcept {
        return data_ == local_ ? local_capacity : allocated_capacity_;
    }

    GLASSC_IN_LIBRARY void reserve(size_t wanted);
    GLASSC_CONSTEXPR20 void reserve() { shrink_to_fit(); }
    GLASSC_IN_LIBRARY void shrink_to_fit() noexcept;
    GLASSC_CONSTEXPR20 void clear() noexcept { set_size(0); }
    GLASSC_CONSTEXPR20 void resize(size_t count) { resize(count, Char()); }
    GLASSC_CONSTEXPR20 void resize(size_t count, Char character) {
        if (count > size_) append(count - size_, character);
        else set_size(count);
    }

    // Changes at the end

    GLASSC_CONSTEXPR20 void push_back(Char character) {
        size_t count = size_;
        if (count == capacity()) grow_by_one();
        Char* end = data_ + count;
        size_ = count + 1, end[0] = character, end[1] = Char();
    }
    GLASSC_CONSTEXPR20 void pop_back() noexcept { set_size(size_ - 1); }

    GLASSC_CONSTEXPR20 basic_string& operator+=(const basic_string& other) { return append(other); }
    GLASSC_CONSTEXPR20 basic_string& operator+=(const Char* text) { return append(text); }
    GLASSC_CONSTEXPR20 basic_string& operator+=(Char character) { return push_back(character), *this; }
    GLASSC_CONSTEXPR20 basic_string& operator+=(initializer_list<Char> list) { return append(list); }

    GLASSC_IN_LIBRARY basic_string& append(const Char* text, size_t count);
    GLASSC_CONSTEXPR20 basic_string& append(const basic_string& other) { return append_in_place(other.data_, other.size_); }
    GLASSC_CONSTEXPR20 basic_string& append(const basic_string& other, size_t start, size_t count = npos) {
        return append(other.data_ + start, other.available(start, count, "basic_string::append"));
    }
    GLASSC_CONSTEXPR20 basic_string& append(const Char* text) { return append_in_place(text, Traits::length(text)); }
    GLASSC_CONSTEXPR20 basic_string& append(size_t count, Char character) {
        return replace(size_, 0, count, character);
    }
    GLASSC_CONSTEXPR20 basic_string& append(initializer_list<Char> list) { return append(list.begin(), list.size()); }
    template <class Input, __glassc::if_iterator<Input> = 0>
    GLASSC_CONSTEXPR20 basic_string& append(Input first, Input last) {
        return replace(end(), end(), first, last);
    }

    // Changes anywhere

    GLASSC_CONSTEXPR20 basic_string& insert(size_t index, const basic_string& other) {
        return replace(index, 0, other);
    }
    GLASSC_CONSTEXPR20 basic_string& insert(size_t index, const basic_string& other, size_t start,
                                            size_t count = npos) {
        return insert(index, other.data_ + start, other.available(start, count, "basic_string::insert"));
    }
    GLASSC_CONSTEXPR20 basic_string& insert(size_t index, const Char* text, size_t count) {
        return replace(index, 0, text, count);
    }
    GLASSC_CONSTEXPR20 basic_string& insert(size_t index, const Char* text) { return replace(index, 0, text); }
    GLASSC_CONSTEXPR20 basic_string& insert(size_t index, size_t count, Char character) {
        return replace(index, available(index, 0, "basic_string::insert"), count, character);
    }
    GLASSC_CONSTEXPR20 iterator insert(const_iterator position, Char character) {
        return insert(position, 1, character);
    }
    GLASSC_CONSTEXPR20 iterator insert(const_iterator position, size_t count, Char character) {
        size_t index = position.base() - data_;
        return insert(index, count, character).begin() + index;
    }
    GLASSC_CONSTEXPR20 iterator insert(const_iterator position, initializer_list<Char> list) {
        return insert(position, list.begin(), list.end());
    }
    template <class Input, __glassc::if_iterator<Input> = 0>
    GLASSC_CONSTEXPR20 iterator insert(const_iterator position, Input first, Input last) {
        size_t index = position.base() - data_;
        return replace(position, position, first, last).begin() + index;
    }

    GLASSC_CONSTEXPR20 basic_string& erase(size_t start = 0, size_t count = npos) {
        return replace(start, available(start, count, "basic_string::erase"), 0, Char());
    }
    GLASSC_CONSTEXPR20 iterator erase(const_iterator position) { return erase(position, position + 1); }
    GLASSC_CONSTEXPR20 iterator erase(const_iterator first, const_iterator last) {
        size_t index = first.base() - data_;
        return erase(index, last - first).begin() + index;
    }

    GLASSC_IN_LIBRARY basic_string& replace(size_t start, size_t count, const Char* text, size_t text_count);
    GLASSC_IN_LIBRARY basic_string& replace(size_t start, size_t count, size_t copies, Char character);
    GLASSC_CONSTEXPR20 basic_string& replace(size_t start, size_t count, const Char* text) {
        return replace(start, count, text, Traits::length(text));
    }
    GLASSC_CONSTEXPR20 basic_string& replace(size_t start, size_t count, const basic_string& other) {
        return replace(start, count, other.data_, other.size_);
    }
    GLASSC_CONSTEXPR20 basic_string& replace(size_t start, size_t count, const basic_string& other, size_t other_start,
                                             size_t other_count = npos) {
        return replace(start, count, other.data_ + other_start,
                       other.available(other_start, other_count, "basic_string::replace"));
    }
    GLASSC_CONSTEXPR20 basic_string& replace(const_iterator first, const_iterator last, const Char* text,
                                             size_t count) {
        return replace(first.base() - data_, last - first, text, count);
    }
    GLASSC_CONSTEXPR20 basic_string& replace(const_iterator first, const_iterator last, size_t copies, Char character) {
        return replace(first.base() - data_, last - first, copies, character);
    }
    GLASSC_CONSTEXPR20 basic_string& replace(const_iterator first, const_iterator last, const Char* text) {
        return replace(first, last, text, Traits::length(text));
    }
    GLASSC_CONSTEXPR20 basic_string& replace(const_iterator first, const_iterator last, const basic_string& other) {
        return replace(first, last, other.data_, other.size_);
    }
    GLASSC_CONSTEXPR20 basic_string& replace(const_iterator first, const_iterator last, initializer_list<Char> list) {
        return replace(first, last, list.begin(), list.size());
    }
    template <class Input, __glassc::if_iterator<Input> = 0>
    GLASSC_CONSTEXPR20 basic_string& replace(const_iterator first, const_iterator last, Input from, Input to) {
        return replace(first, last, basic_string(from, to, allocator_));
    }

    // Comparing and searching

    GLASSC_CONSTEXPR20 int compare(const basic_string& other) const noexcept { return text_view(*this).compare(other); }
    GLASSC_CONSTEXPR20 int compare(const Char* text) const noexcept { return text_view(*this).compare(text); }
    GLASSC_CONSTEXPR20 int compare(size_t start, size_t count, const Char* text, size_t text_count) const {
        return text_view(data_ + start, available(start, count, "basic_string::compare"))
            .compare(text_view(text, text_count));
    }
    GLASSC_CONSTEXPR20 int compare(size_t start, size_t count, const Char* text) const {
        return compare(start, count, text, Traits::length(text));
    }
    GLASSC_CONSTEXPR20 int compare(size_t start, size_t count, const basic_string& other) const {
        return compare(start, count, other.data_, other.size_);
    }
    GLASSC_CONSTEXPR20 int compare(size_t start, size_t count, const basic_string& other, size_t other_start,
                                   size_t other_count = npos) const {
        return compare(start, count, other.data_ + other_start,
                       other.available(other_start, other_count, "basic_string::compare"));
    }

#define GLASSC_SEARCH(name, origin) \
    [[gnu::noinline]] GLASSC_CONSTEXPR20 size_t name(const Char* wanted, size_t start, size_t count) const noexcept { \
        return text_view(*this).name(wanted, start, count); \
    } \
    GLASSC_CONSTEXPR20 size_t name(const Char* wanted, size_t start = origin) const noexcept { \
        return name(wanted, start, Traits::length(wanted)); \
    } \
    GLASSC_CONSTEXPR20 size_t name(const basic_string& wanted, size_t start = origin) const noexcept { \
        return name(wanted.data_, start, wanted.size_); \
    } \
    [[gnu::noinline]] GLASSC_CONSTEXPR20 size_t name(Char wanted, size_t start = origin) const noexcept { \
        return text_view(*this).name(wanted, start); \
    } \
    template <class View, class = if_view<View>> \
    GLASSC_CONSTEXPR20 size_t name(const View& wanted, size_t start = origin) const { \
        return text_view(*this).name(wanted, start); \
    }
    GLASSC_SEARCH(find, 0)
    GLASSC_SEARCH(find_first_of, 0)
    GLASSC_SEARCH(find_first_not_of, 0)
    GLASSC_SEARCH(rfind, npos)
    GLASSC_SEARCH(find_last_of, npos)
    GLASSC_SEARCH(find_last_not_of, npos)
#undef GLASSC_SEARCH

    // libstdc++.so lacks these too.
#define GLASSC_TEST(name) \
    [[gnu::always_inline]] constexpr bool name(text_view part) const noexcept { return text_view(*this).name(part); } \
    [[gnu::always_inline]] constexpr bool name(Char wanted) const noexcept { return text_view(*this).name(wanted); }
    GLASSC_SINCE_20(GLASSC_TEST(starts_with) GLASSC_TEST(ends_with))
    GLASSC_SINCE_23(GLASSC_TEST(contains))
#undef GLASSC_TEST

#if __cplusplus > 202002L
    basic_string(nullptr_t) = delete;
    basic_string& operator=(nullptr_t) = delete;
    GLASSC_STRING_FROM_RANGES
    template <class Write> constexpr void resize_and_overwrite(size_t count, Write write) {
        reserve(count);
        set_size(std::move(write)(+data_, +count));
    }
#endif

    // The same again with views

    template <class View, class = if_view<View>>
    GLASSC_CONSTEXPR20 explicit basic_string(const View& text)
        : basic_string(text_view(text).begin(), text_view(text).end()) {}
    template <class View, class = if_view<View>>
    GLASSC_CONSTEXPR20 basic_string(const View& text, size_t start, size_t count)
        : basic_string(text_view(text).substr(start, count)) {}
    template <class View, class = if_view<View>> GLASSC_CONSTEXPR20 basic_string& operator=(const View& text) {
        return assign(text);
    }
    template <class View, class = if_view<View>> GLASSC_CONSTEXPR20 basic_string& operator+=(const View& text) {
        return append(text);
    }
    template <class View, class = if_view<View>>
    GLASSC_CONSTEXPR20 basic_string& assign(const View& text, size_t start = 0, size_t count = npos) {
        return replace(0, size_, text, start, count);
    }
    template <class View, class = if_view<View>>
    GLASSC_CONSTEXPR20 basic_string& append(const View& text, size_t start = 0, size_t count = npos) {
        return replace(size_, 0, text, start, count);
    }
    template <class View, class = if_view<View>>
    GLASSC_CONSTEXPR20 basic_string& insert(size_t index, const View& text, size_t start = 0, size_t count = npos) {
        return replace(index, 0, text, start, count);
    }
    template <class View, class = if_view<View>>
    GLASSC_CONSTEXPR20 basic_string& replace(size_t start, size_t count, const View& text, size_t text_start = 0,
                                             size_t text_count = npos) {
        text_view part = text_view(text).substr(text_start, text_count);
        return replace(start, count, part.data(), part.size());
    }
    template <class View, class = if_view<View>>
    GLASSC_CONSTEXPR20 basic_string& replace(const_iterator first, const_iterator last, const View& text) {
        return replace(first.base() - data_, last - first, text);
    }
    template <class View, class = if_view<View>> GLASSC_CONSTEXPR20 int compare(const View& text) const {
        return text_view(*this).compare(text);
    }
    template <class View, class = if_view<View>>
    GLASSC_CONSTEXPR20 int compare(size_t start, size_t count, const View& text, size_t text_start = 0,
                                   size_t text_count = npos) const {
        return text_view(*this).compare(start, count, text, text_start, text_count);
    }

private:
    static constexpr size_t local_capacity = 15 / sizeof(Char);

    // libstdc++.so lacks these, so they are always compiled with their callers.

    template <class = void> [[gnu::noinline, gnu::cold]] GLASSC_CONSTEXPR20 void grow_by_one() { reserve(size_ + 1); }

    // Spares the call of `append` while there is room.
    template <class = void> GLASSC_CONSTEXPR20 basic_string& append_in_place(const Char* text, size_t count) {
        size_t old = size_;
        if (count > capacity() - old) return append(text, count);
        Char* end = data_ + old;
        Traits::copy(end, text, count);
        return size_ = old + count, end[count] = Char(), *this;
    }

    template <class = void> GLASSC_CONSTEXPR20 void start_with(const Char* text, size_t count) {
        start_empty();
        allocate_exactly(count);
        Traits::copy(data_, text, count);
    }

    [[gnu::always_inline]] GLASSC_CONSTEXPR20 void set_size(size_t count) noexcept { data_[size_ = count] = Char(); }

    [[gnu::always_inline]] GLASSC_CONSTEXPR20 void start_empty() noexcept {
        // A constant has no characters without a value.
        if (!GLASSC_AT_RUN_TIME)
            for (size_t index = 0; index <= local_capacity; ++index) local_[index] = Char();
        data_ = local_, size_ = 0, local_[0] = Char();
    }
    [[gnu::always_inline]] GLASSC_CONSTEXPR20 void free_text() noexcept {
        if (data_ != local_) allocator_.deallocate(data_, allocated_capacity_ + 1);
    }

    // Becomes `other` and leaves that empty. This string holds no allocation when it is called.
    [[gnu::always_inline]] GLASSC_CONSTEXPR20 void take_text(basic_string& other) noexcept {
        data_ = other.data_ == other.local_ ? local_ : other.data_;
        size_ = other.size_;
        if (GLASSC_AT_RUN_TIME) __builtin_memcpy(local_, other.local_, sizeof local_);
        else if (data_ != local_) allocated_capacity_ = other.allocated_capacity_;
        else
            for (size_t index = 0; index <= local_capacity; ++index) local_[index] = other.local_[index];
        other.start_empty();
    }

    // Gives a new, empty string `count` characters that are yet to be written, and no room to spare.
    [[gnu::always_inline]] GLASSC_CONSTEXPR20 void allocate_exactly(size_t count) {
        if (count > max_size()) __throw_length_error("basic_string::_M_create");
        if (count > local_capacity) {
            data_ = allocator_.allocate(count + 1);
            if (!GLASSC_AT_RUN_TIME)
                for (size_t index = 0; index <= count; ++index) ::new ((void*)(data_ + index)) Char();
            allocated_capacity_ = count;
        }
        set_size(count);
    }

    [[gnu::always_inline]] GLASSC_CONSTEXPR20 Char& checked(size_t index) const {
        if (index >= size_)
            __throw_out_of_range_fmt("basic_string::at: __n (which is %zu) >= this->size() (which is %zu)", index,
                                     size_);
        return data_[index];
    }

    // How many of `count` characters there are from `start` on.
    [[gnu::always_inline]] GLASSC_CONSTEXPR20 size_t available(size_t start, size_t count, const char* caller) const {
        if (start > size_)
            __throw_out_of_range_fmt("%s: __pos (which is %zu) > this->size() (which is %zu)", caller, start, size_);
        return count < size_ - start ? count : size_ - start;
    }

    [[no_unique_address]] Allocator allocator_;
    Char* data_; // Points at local_ while the text is short enough to live there.
    size_t size_;
    union {
        Char local_[local_capacity + 1];
        size_t allocated_capacity_;
    };
};

GLASSC_SINCE_23(GLASSC_STRING_RANGE_GUIDES)

extern template class basic_string<char>;
extern template class basic_string<wchar_t>;

} // namespace __cxx11
} // namespace std
