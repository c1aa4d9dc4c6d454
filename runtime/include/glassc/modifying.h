// The algorithms that write, replace or remove elements [alg.modifying.operations].
#pragma once
#include <glassc/searching.h>

namespace std {

// Does not step past the last element, which would make a stream iterator read one more.
template <class Input, class Count, class Output>
GLASSC_CONSTEXPR20 Output copy_n(Input first, Count count, Output out) {
    for (ptrdiff_t left = count; left > 0; ++out) {
        *out = *first;
        if (--left) ++first;
    }
    return out;
}

template <class Input, class Output, class Predicate>
GLASSC_CONSTEXPR20 Output copy_if(Input first, Input last, Output out, Predicate matches) {
    for (; first != last; ++first)
        if (matches(*first)) *out = *first, (void)++out;
    return out;
}

template <class Input, class Output, class Function>
GLASSC_CONSTEXPR20 Output transform(Input first, Input last, Output out, Function function) {
    for (; first != last; ++first, (void)++out) *out = function(*first);
    return out;
}

template <class A, class B, class Output, class Function>
GLASSC_CONSTEXPR20 Output transform(A first, A last, B other, Output out, Function function) {
    for (; first != last; ++first, (void)++other, (void)++out) *out = function(*first, *other);
    return out;
}

template <class Forward, class Generator>
GLASSC_CONSTEXPR20 void generate(Forward first, Forward last, Generator next) {
    for (; first != last; ++first) *first = next();
}

template <class Output, class Count, class Generator>
GLASSC_CONSTEXPR20 Output generate_n(Output out, Count count, Generator next) {
    for (ptrdiff_t left = count; left > 0; --left, (void)++out) *out = next();
    return out;
}

namespace __glassc {
template <class T> struct equals {
    const T& value;

    template <class Element> GLASSC_CONSTEXPR20 bool operator()(Element&& element) const {
        return bool(element == value);
    }
};
} // namespace __glassc

template <class Forward, class Predicate, class T>
GLASSC_CONSTEXPR20 void replace_if(Forward first, Forward last, Predicate matches, const T& replacement) {
    for (; first != last; ++first)
        if (matches(*first)) *first = replacement;
}

template <class Forward, class T>
GLASSC_CONSTEXPR20 void replace(Forward first, Forward last, const T& value, const T& replacement) {
    std::replace_if(first, last, __glassc::equals<T>{value}, replacement);
}

template <class Input, class Output, class Predicate, class T>
GLASSC_CONSTEXPR20 Output replace_copy_if(Input first, Input last, Output out, Predicate matches,
                                          const T& replacement) {
    for (; first != last; ++first, (void)++out) {
        if (matches(*first)) *out = replacement;
        else *out = *first;
    }
    return out;
}

template <class Input, class Output, class T>
GLASSC_CONSTEXPR20 Output replace_copy(Input first, Input last, Output out, const T& value, const T& replacement) {
    return std::replace_copy_if(first, last, out, __glassc::equals<T>{value}, replacement);
}

template <class Forward, class Predicate>
GLASSC_CONSTEXPR20 Forward remove_if(Forward first, Forward last, Predicate matches) {
    Forward out = first = std::find_if(first, last, matches);
    if (first != last)
        while (++first != last)
            if (!matches(*first)) *out = std::move(*first), (void)++out;
    return out;
}

template <class Forward, class T> GLASSC_CONSTEXPR20 Forward remove(Forward first, Forward last, const T& value) {
    return std::remove_if(first, last, __glassc::equals<T>{value});
}

template <class Input, class Output, class Predicate>
GLASSC_CONSTEXPR20 Output remove_copy_if(Input first, Input last, Output out, Predicate matches) {
    return std::copy_if(first, last, out, [&](auto&& element) { return !matches(element); });
}

template <class Input, class Output, class T>
GLASSC_CONSTEXPR20 Output remove_copy(Input first, Input last, Output out, const T& value) {
    return std::remove_copy_if(first, last, out, __glassc::equals<T>{value});
}

template <class Forward, class Equal = __glassc::by_equal>
GLASSC_CONSTEXPR20 Forward unique(Forward first, Forward last, Equal same = {}) {
    Forward kept = first = std::adjacent_find(first, last, same);
    if (first == last) return last;
    for (++first; ++first != last;)
        if (!same(*kept, *first)) *++kept = std::move(*first);
    return ++kept;
}

template <class Input, class Output, class Equal = __glassc::by_equal>
GLASSC_CONSTEXPR20 Output unique_copy(Input first, Input last, Output out, Equal same = {}) {
    for (; first != last; ++out) {
        // An element of an input range is gone once the iterator moves on.
        conditional_t<__glassc::is_forward_iterator<Input>, decltype(*first), __glassc::value_of<Input>> kept = *first;
        *out = kept;
        while (++first != last && same(kept, *first)) {
        }
    }
    return out;
}

template <class Input, class Yes, class No, class Predicate>
GLASSC_CONSTEXPR20 pair<Yes, No> partition_copy(Input first, Input last, Yes yes, No no, Predicate matches) {
    for (; first != last; ++first) {
        if (matches(*first)) *yes = *first, (void)++yes;
        else *no = *first, (void)++no;
    }
    return {yes, no};
}

} // namespace std
