// Whether a reference would bind to a temporary [meta.unary.prop].
#pragma once

namespace std {

#define GLASSC_BINDS(name) \
    template <class T, class U> struct name : bool_constant<__##name(T, U)> {}; \
    template <class T, class U> inline constexpr bool name##_v = __##name(T, U);
GLASSC_BINDS(reference_constructs_from_temporary)
GLASSC_BINDS(reference_converts_from_temporary)
#undef GLASSC_BINDS

} // namespace std
