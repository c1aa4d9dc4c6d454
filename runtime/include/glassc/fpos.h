// A position in a stream [fpos].
#pragma once

#include <iosfwd>
#include <type_traits>

namespace std {

template <class State> class fpos {
public:
    fpos(streamoff offset = 0) : offset_(offset), state_() {}
    operator streamoff() const { return offset_; }

    State state() const { return state_; }
    void state(State replacement) { state_ = replacement; }

    fpos& operator+=(streamoff distance) { return offset_ += distance, *this; }
    fpos& operator-=(streamoff distance) { return offset_ -= distance, *this; }
    streamoff operator-(const fpos& other) const { return offset_ - other.offset_; }

    // As templates they take any integer exactly, and so beat the built-in operators that the conversion offers.
    template <class Integer, class = enable_if_t<__is_integral(Integer)>> fpos operator+(Integer distance) const {
        return fpos(*this) += distance;
    }
    template <class Integer, class = enable_if_t<__is_integral(Integer)>> fpos operator-(Integer distance) const {
        return fpos(*this) -= distance;
    }

private:
    streamoff offset_;
    State state_;
};

} // namespace std
