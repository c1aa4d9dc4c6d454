// Iterators over the characters of a stream buffer [istreambuf.iterator, ostreambuf.iterator].
#pragma once

#include <streambuf>

namespace std {

template <class Char, class Traits> class istreambuf_iterator {
public:
    using iterator_category = input_iterator_tag;
    using value_type = Char;
    using difference_type = typename Traits::off_type;
    using pointer = Char*;
    using reference = Char;
    using char_type = Char;
    using traits_type = Traits;
    using int_type = typename Traits::int_type;
    using streambuf_type = basic_streambuf<Char, Traits>;
    using istream_type = basic_istream<Char, Traits>;

    constexpr istreambuf_iterator(streambuf_type* buffer = nullptr) noexcept : buffer_(buffer) {}
    GLASSC_SINCE_20(constexpr istreambuf_iterator(default_sentinel_t) noexcept : buffer_(nullptr){})
    istreambuf_iterator(istream_type& in) noexcept : buffer_(in.rdbuf()) {}

    Char operator*() const { return Traits::to_char_type(peeked()); }

    istreambuf_iterator& operator++() {
        buffer_->sbumpc();
        taken_ = Traits::eof();
        return *this;
    }

    istreambuf_iterator operator++(int) {
        istreambuf_iterator before = *this;
        before.taken_ = buffer_->sbumpc();
        return before;
    }

    bool equal(const istreambuf_iterator& other) const {
        return (peeked() == Traits::eof()) == (other.peeked() == Traits::eof());
    }
    friend bool operator==(const istreambuf_iterator& left, const istreambuf_iterator& right) {
        return left.equal(right);
    }
    friend bool operator!=(const istreambuf_iterator& left, const istreambuf_iterator& right) {
        return !left.equal(right);
    }
    GLASSC_SINCE_20(bool operator==(default_sentinel_t) const { return peeked() == Traits::eof(); })

private:
    int_type peeked() const { return buffer_ && taken_ == Traits::eof() ? buffer_->sgetc() : taken_; }

    streambuf_type* buffer_;
    int_type taken_ = Traits::eof(); // The character that `*iterator++` has already read.
};

template <class Char, class Traits> class ostreambuf_iterator {
public:
    using iterator_category = output_iterator_tag;
    using value_type = void;
    using difference_type = GLASSC_SINCE_20(ptrdiff_t) GLASSC_BEFORE_20(void);
    using pointer = void;
    using reference = void;
    using char_type = Char;
    using traits_type = Traits;
    using streambuf_type = basic_streambuf<Char, Traits>;
    using ostream_type = basic_ostream<Char, Traits>;

    ostreambuf_iterator(streambuf_type* buffer) noexcept : buffer_(buffer), failed_(!buffer) {}
    ostreambuf_iterator(ostream_type& out) noexcept : ostreambuf_iterator(out.rdbuf()) {}

    ostreambuf_iterator& operator=(Char character) {
        failed_ = failed_ || buffer_->sputc(character) == Traits::eof();
        return *this;
    }

    ostreambuf_iterator& operator*() { return *this; }
    ostreambuf_iterator& operator++() { return *this; }
    ostreambuf_iterator& operator++(int) { return *this; }
    bool failed() const noexcept { return failed_; }

private:
    streambuf_type* buffer_;
    bool failed_;
};

// With this overload g++'s streams declare the name, so a template that calls std::find needs no <algorithm>.
template <class Char>
istreambuf_iterator<Char> find(istreambuf_iterator<Char> first, istreambuf_iterator<Char> last, const Char& value) {
    while (first != last && *first != value) ++first;
    return first;
}

} // namespace std
