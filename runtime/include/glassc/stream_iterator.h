// Iterators that read values with >> and write them with << [stream.iterators].
#pragma once

#include <glassc/streambuf_iterator.h>

namespace std {

template <class T, class Char = char, class Traits = char_traits<Char>, class Distance = ptrdiff_t>
class istream_iterator {
public:
    using iterator_category = input_iterator_tag;
    using value_type = T;
    using difference_type = Distance;
    using pointer = const T*;
    using reference = const T&;
    using char_type = Char;
    using traits_type = Traits;
    using istream_type = basic_istream<Char, Traits>;

    constexpr istream_iterator() : stream_(nullptr), value_(), has_value_(false) {}
    GLASSC_SINCE_20(constexpr istream_iterator(default_sentinel_t) : istream_iterator(){})
    istream_iterator(istream_type& in) : stream_(&in), value_(), has_value_(true) { ++*this; }
    // Not defaulted: g++ passes the stream iterators by reference.
    constexpr istream_iterator(const istream_iterator& other)
        : stream_(other.stream_), value_(other.value_), has_value_(other.has_value_) {}
    istream_iterator& operator=(const istream_iterator&) = default;

    const T& operator*() const noexcept { return value_; }
    const T* operator->() const noexcept { return std::addressof(value_); }

    istream_iterator& operator++() {
        if (has_value_ && !(*stream_ >> value_)) {
            stream_ = nullptr;
            has_value_ = false;
        }
        return *this;
    }

    istream_iterator operator++(int) {
        istream_iterator before = *this;
        ++*this;
        return before;
    }

    friend bool operator==(const istream_iterator& left, const istream_iterator& right) noexcept {
        return left.stream_ == right.stream_;
    }
    friend bool operator!=(const istream_iterator& left, const istream_iterator& right) noexcept {
        return left.stream_ != right.stream_;
    }
    GLASSC_SINCE_20(bool operator==(default_sentinel_t) const noexcept { return !stream_; })

private:
    istream_type* stream_;
    T value_;
    bool has_value_;
};

template <class T, class Char = char, class Traits = char_traits<Char>> class ostream_iterator {
public:
    using iterator_category = output_iterator_tag;
    using value_type = void;
    using difference_type = GLASSC_SINCE_20(ptrdiff_t) GLASSC_BEFORE_20(void);
    using pointer = void;
    using reference = void;
    using char_type = Char;
    using traits_type = Traits;
    using ostream_type = basic_ostream<Char, Traits>;

    ostream_iterator(ostream_type& out) noexcept : stream_(&out), delimiter_(nullptr) {}
    ostream_iterator(ostream_type& out, const Char* delimiter) noexcept : stream_(&out), delimiter_(delimiter) {}
    ostream_iterator(const ostream_iterator& other) noexcept : stream_(other.stream_), delimiter_(other.delimiter_) {}
    ostream_iterator& operator=(const ostream_iterator&) = default;

    ostream_iterator& operator=(const T& value) {
        *stream_ << value;
        if (delimiter_) *stream_ << delimiter_;
        return *this;
    }

    ostream_iterator& operator*() noexcept { return *this; }
    ostream_iterator& operator++() noexcept { return *this; }
    ostream_iterator& operator++(int) noexcept { return *this; }

private:
    ostream_type* stream_;
    const Char* delimiter_;
};

} // namespace std
