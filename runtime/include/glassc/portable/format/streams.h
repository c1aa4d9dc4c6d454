// Formatted output to an ostream [ostream.formatted.print].
#pragma once

namespace std {

namespace __glassc {

// `write` is given a sink and the stream's locale.
template <class Write> void print_to(ostream& stream, bool ends_line, Write write) {
    if (ostream::sentry ready{stream}) {
        locale place = stream.getloc();
        GLASSC_GATHERED(char, text, write, &place);
        if (ends_line) text.push_back('\n');
        stream.write(text.data(), text.size());
    }
}

} // namespace __glassc

inline void vprint_nonunicode(ostream& stream, string_view pattern, format_args args) {
    __glassc::print_to(stream, false, [&](__glassc::format_sink<char> sink, const locale* place) {
        __glassc::send_formatted<char>(sink, place, {pattern.data(), pattern.size()}, args);
    });
}
inline void vprint_unicode(ostream& stream, string_view pattern, format_args args) {
    std::vprint_nonunicode(stream, pattern, args);
}

template <class... Args> void print(ostream& stream, format_string<Args...> pattern, Args&&... args) {
    __glassc::print_to(stream, false, [&](__glassc::format_sink<char> sink, const locale* place) {
        pattern.write_(sink, place, pattern.pattern_, args...);
    });
}
template <class... Args> void println(ostream& stream, format_string<Args...> pattern, Args&&... args) {
    __glassc::print_to(stream, true, [&](__glassc::format_sink<char> sink, const locale* place) {
        pattern.write_(sink, place, pattern.pattern_, args...);
    });
}
inline void println(ostream& stream) { std::println(stream, ""); }

} // namespace std
