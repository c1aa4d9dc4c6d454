// Formatted output to C's streams [print.fun].
#pragma once

namespace std {

namespace __glassc {

// The lock keeps other threads from writing between the pieces.
template <bool EndsLine> void print_pieces(void* target, const text_piece<char>* first, const text_piece<char>* last) {
    FILE* stream = static_cast<FILE*>(target);
    ::flockfile(stream);
    while (first != last && ::fwrite(first->units, 1, first->size, stream) == first->size) ++first;
    bool has_failed = first != last || (EndsLine && ::fputc('\n', stream) < 0);
    ::funlockfile(stream);
    if (has_failed) std::__throw_system_error(EIO);
}

} // namespace __glassc

inline void vprint_nonunicode(FILE* stream, string_view pattern, format_args args) {
    __glassc::send_formatted<char>({&__glassc::print_pieces<false>, stream}, nullptr, {pattern.data(), pattern.size()},
                                   args);
}
inline void vprint_nonunicode(string_view pattern, format_args args) { std::vprint_nonunicode(stdout, pattern, args); }
inline void vprint_unicode(FILE* stream, string_view pattern, format_args args) {
    std::vprint_nonunicode(stream, pattern, args);
}
inline void vprint_unicode(string_view pattern, format_args args) { std::vprint_nonunicode(stdout, pattern, args); }

#define GLASSC_PRINT(name, ends_line, stream, ...) \
    template <class... Args> void name(__VA_ARGS__ format_string<Args...> pattern, Args&&... args) { \
        pattern.write_({&__glassc::print_pieces<ends_line>, stream}, nullptr, pattern.pattern_, args...); \
    }
GLASSC_PRINT(print, false, stdout, )
GLASSC_PRINT(print, false, stream, FILE* stream, )
GLASSC_PRINT(println, true, stdout, )
GLASSC_PRINT(println, true, stream, FILE* stream, )
#undef GLASSC_PRINT
inline void println(FILE* stream) { std::println(stream, ""); }
inline void println() { std::println(stdout); }

} // namespace std
