// Formatted output to an ostream [ostream.formatted.print].
#pragma once

namespace std {

namespace __glassc {

inline void print_text(ostream& stream, string_view pattern, format_args args, bool ends_line) {
    if (ostream::sentry ready{stream}) {
        string text = std::vformat(stream.getloc(), pattern, args);
        if (ends_line) text.push_back('\n');
        stream.write(text.data(), text.size());
    }
}

} // namespace __glassc

inline void vprint_nonunicode(ostream& stream, string_view pattern, format_args args) {
    __glassc::print_text(stream, pattern, args, false);
}
inline void vprint_unicode(ostream& stream, string_view pattern, format_args args) {
    std::vprint_nonunicode(stream, pattern, args);
}

template <class... Args> void print(ostream& stream, format_string<Args...> pattern, Args&&... args) {
    __glassc::print_text(stream, pattern.get(), std::make_format_args(args...), false);
}
template <class... Args> void println(ostream& stream, format_string<Args...> pattern, Args&&... args) {
    __glassc::print_text(stream, pattern.get(), std::make_format_args(args...), true);
}
inline void println(ostream& stream) { std::println(stream, ""); }

} // namespace std
