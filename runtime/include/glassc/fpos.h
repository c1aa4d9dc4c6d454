// A position in a stream [fpos].
#pragma once

#include <iosfwd>

namespace std {

template <class State>
class fpos {
public:
    fpos(streamoff offset = 0) : offset_(offset), state_() {}
    operator streamoff() const { return offset_; }

    State state() const { return state_; }
    void state(State replacement) { state_ = replacement; }

    fpos& operator+=(streamoff distance) { return offset_ += distance, *this; }
    fpos& operator-=(streamoff distance) { return offset_ -= distance, *this; }
    fpos operator+(streamoff distance) const { return fpos(*this) += distance; }
    fpos operator-(streamoff distance) const { return fpos(*this) -= distance; }
    streamoff operator-(const fpos& other) const { return offset_ - other.offset_; }

    // Without these, `position + 1` would match the built-in operator as well as the ones above.
    fpos operator+(int distance) const { return *this + streamoff(distance); }
    fpos operator-(int distance) const { return *this - streamoff(distance); }

private:
    streamoff offset_;
    State state_;
};

}  // namespace std
