// Whether a type is one of several.
#pragma once

namespace std::__glassc {
template <class T, class... Types> inline constexpr bool is_among = (__is_same(T, Types) || ...);
}
