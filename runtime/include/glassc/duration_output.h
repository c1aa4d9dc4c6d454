// Writes a duration with its unit [time.duration.io]. libstdc++ has this too, but not the rest of its kind.
#pragma once
#include <glassc/portable/chrono/output.h>

namespace std::chrono {

template <class Char, class Traits, class Rep, class Period>
basic_ostream<Char, Traits>& operator<<(basic_ostream<Char, Traits>& out, const duration<Rep, Period>& span) {
    basic_ostringstream<Char, Traits> count;
    count.flags(out.flags()), count.imbue(out.getloc()), count.precision(out.precision());
    count << span.count();
    basic_string<Char, Traits> text = std::move(count).str();
    __glassc::append_narrow(text, __glassc::unit_of(Period::type::num, Period::type::den));
    return out << text;
}

} // namespace std::chrono
