// A function with copies of its arguments, kept to be called once, later or on another thread.
#pragma once

#include <glassc/invoke.h>
#include <glassc/reference_wrapper.h>
#include <tuple>

namespace std::__glassc {

template <class... Parts> class deferred_call {
public:
    // The first parameter keeps this from being taken for a copy constructor.
    template <class... Given> deferred_call(int, Given&&... given) : parts_(std::forward<Given>(given)...) {}

    decltype(auto) operator()() { return call_with(index_sequence_for<Parts...>()); }

private:
    template <size_t... Index> decltype(auto) call_with(index_sequence<Index...>) {
        return __glassc::call_any(std::get<Index>(std::move(parts_))...);
    }

    tuple<Parts...> parts_;
};

} // namespace std::__glassc
