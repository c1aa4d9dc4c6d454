// The members of basic_string that are never inlined. libstdc++.so has them for string and wstring, so these
// definitions serve the other strings: those of char16_t, or with their own traits or allocator.
#pragma once

#include <glassc/basic_string.h>

#define GLASSC_TEMPLATE template <class Char, class Traits, class Allocator> GLASSC_CONSTEXPR20
#define GLASSC_STRING basic_string<Char, Traits, Allocator>

namespace std {

GLASSC_TEMPLATE GLASSC_STRING::basic_string(const Char* text, size_t count, const Allocator& allocator)
    : basic_string(allocator) {
    allocate_exactly(count);
    Traits::copy(data_, text, count);
}

GLASSC_TEMPLATE GLASSC_STRING::basic_string(size_t count, Char character, const Allocator& allocator)
    : basic_string(allocator) {
    allocate_exactly(count);
    Traits::assign(data_, count, character);
}

GLASSC_TEMPLATE void GLASSC_STRING::reserve(size_t wanted) {
    if (wanted <= capacity()) return;
    basic_string larger(allocator_);
    larger.allocate_exactly(wanted < 2 * capacity() ? 2 * capacity() : wanted);
    *this = std::move(larger.assign(*this));
}

GLASSC_TEMPLATE void GLASSC_STRING::shrink_to_fit() noexcept { basic_string(*this).swap(*this); }

// A short text is copied, so that this string keeps its allocation; otherwise the two trade allocations.
GLASSC_TEMPLATE GLASSC_STRING& GLASSC_STRING::operator=(basic_string&& other) noexcept {
    if (other.data_ == other.local_) assign(other);
    else swap(other);
    other.clear();
    return *this;
}

GLASSC_TEMPLATE void GLASSC_STRING::swap(basic_string& other) noexcept {
    if (this == &other) return;
    basic_string held(std::move(other));
    other.take_text(*this);
    take_text(held);
}

GLASSC_TEMPLATE GLASSC_STRING& GLASSC_STRING::replace(size_t start, size_t count, size_t copies, Char character) {
    count = available(start, count, "basic_string::replace");
    if (copies > max_size() - (size_ - count)) __throw_length_error("basic_string::_M_replace_aux");
    reserve(size_ - count + copies);
    Traits::move(data_ + start + copies, data_ + start + count, size_ - start - count);
    Traits::assign(data_ + start, copies, character);
    set_size(size_ - count + copies);
    return *this;
}

GLASSC_TEMPLATE GLASSC_STRING& GLASSC_STRING::replace(size_t start, size_t count, const Char* text, size_t text_count) {
    // A constant expression cannot order unrelated pointers.
    bool is_own_text = GLASSC_AT_RUN_TIME && text >= data_ && text < data_ + size_;
    for (size_t index = 0; !GLASSC_AT_RUN_TIME && index < size_; ++index) is_own_text |= text == data_ + index;
    if (is_own_text) return replace(start, count, basic_string(text, text_count, allocator_));
    replace(start, count, text_count, Char());
    Traits::copy(data_ + start, text, text_count);
    return *this;
}

GLASSC_TEMPLATE GLASSC_STRING& GLASSC_STRING::append(const Char* text, size_t count) {
    return replace(size_, 0, text, count);
}

} // namespace std

#undef GLASSC_TEMPLATE
#undef GLASSC_STRING
