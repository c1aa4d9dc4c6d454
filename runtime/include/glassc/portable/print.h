// Formatted output to C's streams [print.fun].
#pragma once

namespace std {

namespace __glassc {

inline void print_text(FILE* stream, string_view pattern, format_args args, bool ends_line) {
    string text = std::vformat(pattern, args);
    if (ends_line) text.push_back('\n');
    if (std::fwrite(text.data(), 1, text.size(), stream) != text.size()) std::__throw_system_error(EIO);
}

} // namespace __glassc

inline void vprint_nonunicode(FILE* stream, string_view pattern, format_args args) {
    __glassc::print_text(stream, pattern, args, false);
}
inline void vprint_nonunicode(string_view pattern, format_args args) { std::vprint_nonunicode(stdout, pattern, args); }
inline void vprint_unicode(FILE* stream, string_view pattern, format_args args) {
    std::vprint_nonunicode(stream, pattern, args);
}
inline void vprint_unicode(string_view pattern, format_args args) { std::vprint_nonunicode(stdout, pattern, args); }

template <class... Args> void print(FILE* stream, format_string<Args...> pattern, Args&&... args) {
    __glassc::print_text(stream, pattern.get(), std::make_format_args(args...), false);
}
template <class... Args> void print(format_string<Args...> pattern, Args&&... args) {
    __glassc::print_text(stdout, pattern.get(), std::make_format_args(args...), false);
}
template <class... Args> void println(FILE* stream, format_string<Args...> pattern, Args&&... args) {
    __glassc::print_text(stream, pattern.get(), std::make_format_args(args...), true);
}
template <class... Args> void println(format_string<Args...> pattern, Args&&... args) {
    __glassc::print_text(stdout, pattern.get(), std::make_format_args(args...), true);
}
inline void println(FILE* stream) { std::println(stream, ""); }
inline void println() { std::println(stdout); }

} // namespace std
