// Fills a range with a rising value [numeric.iota].
#pragma once
#include <glassc/portable/ranges/result_of_two.h>

namespace std::ranges {

GLASSC_RESULT_OF_TWO(out_value_result, out, value)
template <class Out, class T> using iota_result = out_value_result<Out, T>;

inline constexpr struct __iota_function {
    template <input_or_output_iterator Out, sentinel_for<Out> End, weakly_incrementable T>
    requires indirectly_writable<Out, const T&>
    constexpr iota_result<Out, T> operator()(Out at, End end, T value) const {
        for (; at != end; (void)++at, ++value) *at = static_cast<const T&>(value);
        return {std::move(at), std::move(value)};
    }
    template <weakly_incrementable T, output_range<const T&> Range>
    constexpr iota_result<borrowed_iterator_t<Range>, T> operator()(Range&& all, T value) const {
        auto result = (*this)(ranges::begin(all), ranges::end(all), std::move(value));
        return {std::move(result.out), std::move(result.value)};
    }
} iota{};

} // namespace std::ranges
