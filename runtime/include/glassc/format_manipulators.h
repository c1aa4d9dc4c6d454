// The manipulators that change a stream's format, as in `out << hex` [std.ios.manip].
#pragma once

#include <glassc/ios_base.h>

namespace std {

#define GLASSC_MANIPULATOR(name, change) \
    inline ios_base& name(ios_base& stream) { return stream.change, stream; }

GLASSC_MANIPULATOR(boolalpha, setf(ios_base::boolalpha))
GLASSC_MANIPULATOR(noboolalpha, unsetf(ios_base::boolalpha))
GLASSC_MANIPULATOR(showbase, setf(ios_base::showbase))
GLASSC_MANIPULATOR(noshowbase, unsetf(ios_base::showbase))
GLASSC_MANIPULATOR(showpoint, setf(ios_base::showpoint))
GLASSC_MANIPULATOR(noshowpoint, unsetf(ios_base::showpoint))
GLASSC_MANIPULATOR(showpos, setf(ios_base::showpos))
GLASSC_MANIPULATOR(noshowpos, unsetf(ios_base::showpos))
GLASSC_MANIPULATOR(skipws, setf(ios_base::skipws))
GLASSC_MANIPULATOR(noskipws, unsetf(ios_base::skipws))
GLASSC_MANIPULATOR(uppercase, setf(ios_base::uppercase))
GLASSC_MANIPULATOR(nouppercase, unsetf(ios_base::uppercase))
GLASSC_MANIPULATOR(unitbuf, setf(ios_base::unitbuf))
GLASSC_MANIPULATOR(nounitbuf, unsetf(ios_base::unitbuf))

GLASSC_MANIPULATOR(internal, setf(ios_base::internal, ios_base::adjustfield))
GLASSC_MANIPULATOR(left, setf(ios_base::left, ios_base::adjustfield))
GLASSC_MANIPULATOR(right, setf(ios_base::right, ios_base::adjustfield))

GLASSC_MANIPULATOR(dec, setf(ios_base::dec, ios_base::basefield))
GLASSC_MANIPULATOR(hex, setf(ios_base::hex, ios_base::basefield))
GLASSC_MANIPULATOR(oct, setf(ios_base::oct, ios_base::basefield))

GLASSC_MANIPULATOR(fixed, setf(ios_base::fixed, ios_base::floatfield))
GLASSC_MANIPULATOR(scientific, setf(ios_base::scientific, ios_base::floatfield))
GLASSC_MANIPULATOR(hexfloat, setf(ios_base::floatfield))
GLASSC_MANIPULATOR(defaultfloat, unsetf(ios_base::floatfield))

#undef GLASSC_MANIPULATOR

} // namespace std
