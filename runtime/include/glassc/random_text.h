// How engines and distributions write their state, so that reading it back restores them [rand.req.eng].
#pragma once

#include <iosfwd>
#include <limits>

namespace std::__glassc {

// Sets a stream up for numbers of one type, for as long as it lives.
template <class Number, class Char, class Traits> class exact_format {
    using stream_base = basic_ios<Char, Traits>;

public:
    explicit exact_format(stream_base& changed)
        : stream_(changed), flags_(changed.flags(stream_base::dec | stream_base::scientific | stream_base::left | stream_base::skipws)),
          fill_(changed.fill(changed.widen(' '))), digits_(changed.precision(numeric_limits<Number>::max_digits10)) {}
    exact_format(const exact_format&) = delete;
    ~exact_format() { stream_.flags(flags_), stream_.fill(fill_), stream_.precision(digits_); }

private:
    stream_base& stream_;
    typename stream_base::fmtflags flags_;
    Char fill_;
    streamsize digits_;
};

} // namespace std::__glassc
