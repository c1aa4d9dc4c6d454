// As much of two facets as formatting asks of them. The code is libstdc++.so's, and a unit that names one gets the
// system's headers.
#pragma once
#include <glassc/locale_class.h>

struct tm;

namespace std {

template <class Facet> const Facet& use_facet(const locale& place);

inline namespace __cxx11 {
template <class Char> class numpunct {
public:
    Char decimal_point() const;
    Char thousands_sep() const;
    string grouping() const;
    basic_string<Char> truename() const;
    basic_string<Char> falsename() const;
};
} // namespace __cxx11

template <class Char, class Output = ostreambuf_iterator<Char>> class time_put {
public:
    Output put(Output out, ios_base& stream, Char padding, const ::tm* parts, char letter, char modifier) const;
};

} // namespace std
