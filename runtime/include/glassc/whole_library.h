// All that the lean library has, once the C library's mathematical functions are declared.
#pragma once

#include <cctype>
#include <cerrno>
#include <cfenv>
#include <cfloat>
#include <cinttypes>
#include <climits>
#include <clocale>
#include <csetjmp>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <cuchar>
#include <cwchar>
#include <cwctype>

#include <algorithm>
#include <any>
#include <array>
#include <atomic>
#include <bitset>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <forward_list>
#include <fstream>
#include <functional>
#include <initializer_list>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <new>
#include <numeric>
#include <optional>
#include <queue>
#include <glassc/random_numbers.h>
#include <ratio>
#include <set>
#include <shared_mutex>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <thread>
#include <tuple>
#include <type_traits>
#include <typeindex>
#include <typeinfo>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <variant>
#include <vector>
#if __cplusplus >= 201703L
#include <charconv>
#endif
#if __cplusplus >= 202002L
#include <barrier>
#include <bit>
#include <compare>
#include <concepts>
#include <coroutine>
#include <expected>
#include <flat_map>
#include <flat_set>
#include <format>
#include <generator>
#include <latch>
#include <mdspan>
#include <numbers>
#include <print>
#include <ranges>
#include <source_location>
#include <span>
#include <version>

#pragma glassc lacks stacktrace
#endif

// The headers that only the system has.
#pragma glassc lacks async basic_regex cmatch codecvt_mode codecvt_utf16 codecvt_utf8 \
    codecvt_utf8_utf16 consume_header cregex_iterator cregex_token_iterator csub_match filesystem \
    future future_category future_errc future_error future_status generate_header gslice \
    gslice_array indirect_array launch little_endian mask_array match_results packaged_task pmr promise regex \
    regex_constants regex_error regex_iterator regex_match regex_replace regex_search regex_token_iterator \
    regex_traits scoped_allocator_adaptor shared_future slice slice_array smatch sregex_iterator \
    sregex_token_iterator ssub_match sub_match valarray wcmatch wcregex_iterator \
    wcregex_token_iterator wcsub_match wregex wsmatch wsregex_iterator wsregex_token_iterator wssub_match
#pragma glassc lacks complex complex_literals conj polar proj
#pragma glassc lacks_suffixes i if il

// What <complex> says of real numbers [cmplx.over]. Variables often have these names, and should not cost a slow build.
namespace std {

template <class T, __glassc::if_arithmetic<T> = 0> constexpr __glassc::promoted<T> real(T x) { return x; }
template <class T, __glassc::if_arithmetic<T> = 0> constexpr __glassc::promoted<T> imag(T) { return 0; }
template <class T, __glassc::if_arithmetic<T> = 0> __glassc::promoted<T> norm(T x) { return std::real(x) * x; }
template <class T, __glassc::if_arithmetic<T> = 0> __glassc::promoted<T> arg(T x) {
    return std::signbit(x) ? __glassc::promoted<T>(3.141592653589793238462643383279502884L) : 0;
}

} // namespace std
