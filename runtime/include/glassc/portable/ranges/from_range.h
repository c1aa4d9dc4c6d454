// Selects a container's constructor from a range [ranges.syn].
#pragma once

namespace std {

struct from_range_t {
    explicit from_range_t() = default;
};
inline constexpr from_range_t from_range{};

} // namespace std
