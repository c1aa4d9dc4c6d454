// Erasing the elements of a sequence that have a value or pass a test [vector.erasure] and its kin.
#pragma once
#include <glassc/iterator_base.h>

#define __cpp_lib_erase_if 202002L

namespace std::__glassc {

template <class Sequence, class Predicate> constexpr size_t erase_where(Sequence& sequence, Predicate& matches) {
    if constexpr (requires { sequence.remove_if(matches); }) {
        return sequence.remove_if(matches);
    } else {
        auto kept = sequence.begin(), last = sequence.end();
        while (kept != last && !matches(*kept)) ++kept;
        if (kept == last) return 0;
        for (auto next = kept; ++next != last;)
            if (!matches(*next)) *kept = std::move(*next), ++kept;
        size_t erased = last - kept;
        sequence.erase(kept, last);
        return erased;
    }
}

} // namespace std::__glassc

#define GLASSC_ERASURE(parameters, ...) \
    template <GLASSC_UNWRAP parameters, class Predicate> \
    constexpr size_t erase_if(__VA_ARGS__& sequence, Predicate matches) { \
        return __glassc::erase_where(sequence, matches); \
    } \
    template <GLASSC_UNWRAP parameters, class Value> \
    constexpr size_t erase(__VA_ARGS__& sequence, const Value& value) { \
        return std::erase_if(sequence, [&](auto&& element) { return element == value; }); \
    }
