// Lets <format> know the container adaptors without declaring their names, which programs take for their own classes.
#pragma once

namespace std::__glassc {
template <class T> inline constexpr bool is_container_adaptor = false;
}
